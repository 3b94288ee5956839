import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Picture } from "@/components/ui/picture";

type Props = {
  line: { name: string; label: string; image: string; quantity: number };
  /** The link covers the nearest positioned box. */
  href?: string;
  children?: ReactNode;
};

/** What was ordered, or is held. */
export function OrderItem({ line: { image, name, label, quantity }, href, children }: Props): ReactNode {
  const t = useTranslations("orders");
  return (
    <div className="flex min-w-0 grow basis-48 flex-wrap items-center gap-x-4 gap-y-2">
      <Picture src={image} className="size-16 rounded-control" />
      <div className="wrap-anywhere min-w-0 grow basis-24">
        <p className="line-clamp-2 font-semibold">
          {href ? (
            <Link href={href} className="after:absolute after:inset-0">
              {name}
            </Link>
          ) : (
            name
          )}
        </p>
        <p className="mt-0.5 text-muted text-sm">
          {[label, t("quantity", { count: quantity })].filter(Boolean).join(" · ")}
        </p>
        {children}
      </div>
    </div>
  );
}
