/** A code may be pasted with spaces or the words around it, or typed in full-width digits. */
export function digitsIn(typed: string): string {
  const text = typed.normalize("NFKC");
  return /(?<!\d)\d{6}(?!\d)/.exec(text)?.[0] ?? text.replace(/\D/g, "");
}
