/** Deeper than this, MySQL would read too many rows only to skip them. */
const MAX_PAGE = 1000;

export type Page<T> = { rows: T[]; page: number; hasNext: boolean };

/** The `page` of a query string. Whatever cannot be one is the first. */
export function parsePage(text: string | string[] | null | undefined): number {
  return typeof text === "string" && /^[1-9]\d*$/.test(text) ? Math.min(Number(text), MAX_PAGE) : 1;
}

/** Reads one row more than a page holds, to know whether another follows without counting. */
export async function readPage<T>(
  page: number,
  size: number,
  read: (range: { skip: number; take: number }) => Promise<T[]> | T[],
): Promise<Page<T>> {
  const rows = await read({ skip: (page - 1) * size, take: size + 1 });
  // Past the end, an empty page would read as an empty list.
  if (rows.length === 0 && page > 1) return readPage(1, size, read);
  return { rows: rows.slice(0, size), page, hasNext: rows.length > size && page < MAX_PAGE };
}
