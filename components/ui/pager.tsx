import { ChevronLeft, ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "./button";

type Props = {
  /** The list's path, without the language. */
  path: string;
  /** The list's filters, which every page keeps. */
  query?: Record<string, string | undefined>;
  page: number;
  hasNext: boolean;
};

export function Pager({ path, query = {}, page, hasNext }: Props): ReactNode {
  const t = useTranslations("common.pager");
  if (page === 1 && !hasNext) return null;
  const hrefOf = (target: number): string => {
    const entries = Object.entries({ ...query, page: target > 1 ? String(target) : undefined });
    const search = new URLSearchParams(
      entries.flatMap(([name, value]) => (value ? [[name, value]] : [])),
    ).toString();
    return search ? `${path}?${search}` : path;
  };
  return (
    <nav
      aria-label={t("label")}
      className="mt-8 flex flex-wrap items-center justify-center gap-4 sm:grid sm:grid-cols-[1fr_auto_1fr]"
    >
      {page > 1 && (
        <ButtonLink
          variant="secondary"
          size="sm"
          rel="prev"
          href={hrefOf(page - 1)}
          className="justify-self-end"
        >
          <ChevronLeft />
          {t("previous")}
        </ButtonLink>
      )}
      <span className="col-start-2 text-muted text-sm">{t("page", { page })}</span>
      {hasNext && (
        <ButtonLink
          variant="secondary"
          size="sm"
          rel="next"
          href={hrefOf(page + 1)}
          className="justify-self-start"
        >
          {t("next")}
          <ChevronRight />
        </ButtonLink>
      )}
    </nav>
  );
}
