import { Search } from "lucide-react";
import Form from "next/form";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Link } from "@/components/ui/link";

type Props = {
  /** The list's path, without the language. */
  path: string;
  query: { q: string; filter: string };
  tabs: { filter: string; label: string }[];
  /** What the search box finds. Without it there is no box. */
  searchLabel?: string;
};

/** A list's filter tabs and search box, both kept in the URL. Give the Pager the same `path` and `query`. */
export function ListControls({ path, query: { q, filter: current }, tabs, searchLabel }: Props): ReactNode {
  const t = useTranslations("admin.list");
  const locale = useLocale();
  return (
    <div className="mb-4 flex flex-wrap items-center justify-between gap-3">
      <nav aria-label={t("filters")} className="flex flex-wrap gap-1 rounded-xl bg-sunken p-1">
        {tabs.map(({ filter, label }) => (
          <Link
            key={filter}
            href={`${path}?${new URLSearchParams(q ? { filter, q } : { filter })}`}
            aria-current={filter === current || undefined}
            className="flex min-h-9 items-center whitespace-nowrap rounded-lg px-2 sm:px-3 font-medium text-muted text-sm hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-card"
          >
            {label}
          </Link>
        ))}
      </nav>
      {searchLabel && (
        <Form
          action={`/${locale}${path}`}
          prefetch={false}
          role="search"
          className="flex gap-2 max-sm:w-full"
        >
          <input type="hidden" name="filter" value={current} />
          <Input
            key={q}
            type="search"
            name="q"
            defaultValue={q}
            label={searchLabel}
            placeholder={searchLabel}
            hideLabel
            className="flex-1 sm:w-64"
          />
          <Button type="submit" variant="secondary" aria-label={t("search")}>
            <Search />
          </Button>
        </Form>
      )}
    </div>
  );
}
