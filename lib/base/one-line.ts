/** Pasted line breaks, control characters and direction overrides become spaces. */
export function oneLine(typed: string): string {
  return typed.replace(/[\s\p{Cc}\u200b\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
}
