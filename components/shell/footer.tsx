import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

const LINKS = {
  sales: "/",
  goods: "/goods",
  orders: "/orders",
  entries: "/entries",
  account: "/account",
} as const;

export function Footer({ shopName }: { shopName: string }): ReactNode {
  const t = useTranslations("common");
  return (
    <footer className="mt-10 border-t bg-surface text-sm">
      <div className="page-width flex flex-wrap items-center justify-between gap-x-10 gap-y-4 py-8">
        <div className="min-w-0">
          <p className="font-semibold">{shopName}</p>
          <p className="mt-1 text-muted">{t("footer.tax")}</p>
        </div>
        <nav aria-label={t("footer.label")} className="flex flex-wrap gap-x-6 text-muted">
          {(Object.keys(LINKS) as (keyof typeof LINKS)[]).map((name) => (
            <Link key={name} href={LINKS[name]} className="py-1 hover:text-ink">
              {t(`nav.${name}`)}
            </Link>
          ))}
        </nav>
      </div>
    </footer>
  );
}
