const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's digits in a row from zero to nine, and some rows follow one another. */
function valueOfDigit(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/** The digits of every script, such as "٥", "५" and "５", become 0 to 9. */
export function plainDigits(typed: string): string {
  return typed.replace(/[^\P{Nd}0-9]/gu, valueOfDigit);
}

/**
 * A phone number or a postcode with plain digits and dashes, and without the marks that a contacts app wraps around
 * it. A Japanese keyboard writes a dash as "ー".
 */
export function plainNumber(typed: string): string {
  return plainDigits(typed.normalize("NFKC"))
    .replace(/\p{Cf}/gu, "")
    .replace(/[\p{Pd}ー−]/gu, "-")
    .trim();
}

/** A code may be pasted with spaces or the words around it. */
export function digitsIn(typed: string): string {
  const text = plainNumber(typed);
  return /(?:^|\D)(\d{6})(?!\d)/.exec(text)?.[1] ?? text.replace(/\D/g, "");
}
