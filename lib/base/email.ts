/** The form in which emails are stored and compared: case, full-width characters and surrounding spaces do not count. */
export function normalizeEmail(typed: string): string {
  return typed.normalize("NFKC").trim().toLowerCase();
}
