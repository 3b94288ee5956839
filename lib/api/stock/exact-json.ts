// JSON.parse rounds a number without a word, and two order ids could so become one.

const NUMERAL = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const MAX_NUMERAL_LENGTH = 64;
/** Whole numbers of up to 15 digits are exact, and nearly every body has no others. */
const MAY_ROUND = /[:,[]\s*-?(?:\d{16}|\d+[.eE])/;
const TOKENS = /\\.|"|-?\d[\d.eE+-]*/g;
const UTF8 = new TextDecoder("utf-8", { fatal: true });

function significantDigits(numeral: string): string {
  return numeral.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
}

/** The number that a decimal numeral means, unless reading it would lose a digit. */
export function exactNumber(numeral: string): number | undefined {
  if (numeral.length > MAX_NUMERAL_LENGTH || !NUMERAL.test(numeral)) return undefined;
  const value = Number(numeral);
  const exact =
    Math.abs(value) <= Number.MAX_SAFE_INTEGER &&
    significantDigits(numeral) === significantDigits(`${value}`);
  return exact ? value : undefined;
}

function markInexact(json: string): string {
  let quoted = false;
  return json.replace(TOKENS, (token) => {
    if (token === '"') quoted = !quoted;
    else if (!quoted && exactNumber(token) === undefined) return "1e999";
    return token;
  });
}

/**
 * Undefined for what is not a JSON object in UTF-8. A number that would be rounded comes out as Infinity,
 * which every field refuses, while an unknown field that has one is still ignored.
 */
export function parseJsonObject(bytes: Uint8Array): object | undefined {
  try {
    const text = UTF8.decode(bytes);
    const value = JSON.parse(text);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
    return MAY_ROUND.test(text) ? JSON.parse(markInexact(text)) : value;
  } catch {
    return undefined;
  }
}
