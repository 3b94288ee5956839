import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { ClientMessages } from "@/components/ui/client-messages";
import { Link } from "@/components/ui/link";

const OTHER_PAGE = { login: "/register", register: "/login" };

type Props = { page: keyof typeof OTHER_PAGE; next: string | undefined; children: ReactNode };

/** The frame of the login and register pages. Each links to the other, and hands on where to return to. */
export function EntryCard({ page, next, children }: Props): ReactNode {
  const t = useTranslations(`account.${page}`);
  return (
    <div className="mx-auto flex max-w-md flex-col gap-6 sm:py-6">
      <div className="text-center">
        <h1 className="text-title">{t("title")}</h1>
        <p className="mt-2 text-balance text-muted">{t("lead")}</p>
      </div>
      <Card>
        <ClientMessages namespaces={["account"]}>{children}</ClientMessages>
      </Card>
      <p className="text-center text-muted text-sm">
        {t("otherQuestion")}{" "}
        <Link
          href={OTHER_PAGE[page] + (next ? `?${new URLSearchParams({ next })}` : "")}
          className="text-link"
        >
          {t("otherLink")}
        </Link>
      </p>
    </div>
  );
}
