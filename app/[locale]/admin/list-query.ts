import { parsePage } from "@/lib/base/paging";

const MAX_SEARCH_LENGTH = 200;

export type ListProps = { searchParams: Promise<Record<string, string | string[] | undefined>> };

/** A list's `q`, `filter` and `page`. An unknown filter is the first of `filters`. */
export async function listQuery<const Filter extends string>(
  { searchParams }: ListProps,
  filters: readonly [Filter, ...Filter[]],
): Promise<{ q: string; filter: Filter; page: number }> {
  const { q, filter, page } = await searchParams;
  return {
    q: typeof q === "string" ? q.trim().slice(0, MAX_SEARCH_LENGTH).toWellFormed() : "",
    filter: filters.find((known) => known === filter) ?? filters[0],
    page: parsePage(page),
  };
}
