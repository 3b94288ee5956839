const MAX_LENGTH = 2000;
const ORIGIN = "http://shop.invalid";

/** `next` as a path that a browser keeps inside the shop, or undefined if it is anything else. */
export function returnPath(next: unknown): string | undefined {
  if (typeof next !== "string" || next.length > MAX_LENGTH) return undefined;
  if (!next.startsWith("/") || !URL.canParse(next, ORIGIN)) return undefined;
  // Read as a browser reads it: backslashes are slashes, tabs vanish, and "/.//host" becomes "//host".
  const { origin, pathname, search, hash } = new URL(next, ORIGIN);
  return origin === ORIGIN && !pathname.startsWith("//") ? pathname + search + hash : undefined;
}
