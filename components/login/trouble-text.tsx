import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { loginPath } from "@/components/shell/login-path";
import { Link } from "@/components/ui/link";
import { wrapText } from "@/components/ui/wrap-text";
import type { Trouble } from "./trouble";

export function TroubleText({ trouble: { key, count = 0 } }: { trouble: Trouble }): ReactNode {
  const href = `${loginPath(usePathname())}&again=1`;
  const login = (text: ReactNode): ReactNode => (
    <Link href={href} className="font-semibold underline">
      {text}
    </Link>
  );
  return <span>{wrapText(useTranslations("login.trouble").rich(key, { count, login }))}</span>;
}
