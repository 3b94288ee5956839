/** Fillers and blanks such as U+3164 and U+2800 count as letters or symbols, and show nothing. */
const VISIBLE = /[^\s\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** Pasted line breaks, control characters and direction overrides become spaces. Text that shows nothing is empty. */
export function oneLine(typed: string): string {
  const text = typed.replace(/[\s\p{Cc}\u200b\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
  return VISIBLE.test(text) ? text : "";
}
