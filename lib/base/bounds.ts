/** Ids of rows are MySQL INTs. */
export const MAX_ID = 2 ** 31 - 1;
export const MAX_PRICE_MINOR = 2_000_000_000;
export const MAX_STOCK = 1_000_000_000;
/** Small enough that quantity × price is always an exact number. */
export const MAX_QUANTITY = 100_000;
/** Few enough that an order's total is an exact number too. */
export const MAX_LINES_PER_ORDER = 40;
export const MAX_ITEMS_PER_SALE = 1000;
export const MAX_RULES_PER_SALE = 20;
export const MIN_PAY_WINDOW_SECONDS = 5;
export const MAX_PAY_WINDOW_SECONDS = 30 * 24 * 3600;
/** The last instant that a MySQL DATETIME holds. */
export const MAX_TIME = Date.UTC(9999, 11, 31, 23, 59, 59, 999);

/** An id from a URL, or undefined when the text cannot be one. */
export function parseId(text: string | null | undefined): number | undefined {
  if (!text || !/^\d{1,10}$/.test(text)) return undefined;
  const id = Number(text);
  return id >= 1 && id <= MAX_ID ? id : undefined;
}
