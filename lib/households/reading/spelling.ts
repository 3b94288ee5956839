import anyAscii from "any-ascii";
import { distance } from "fastest-levenshtein";
import { remembered } from "./remembered";

export const HAN = /\p{Script=Han}/u;
export const NOT_ASCII = /[^ -~]/;

export function toAscii(text: string): string {
  return (NOT_ASCII.test(text) ? anyAscii(text.replace(/\p{Cf}/gu, "")) : text).toLowerCase();
}

/** The same for Müller, Mueller and Muler. */
export const plainSpelling = remembered((word) =>
  word.replace(/([aou])e/g, "$1").replace(/([a-z])\1+/g, "$1"),
);

function isSwap(a: string, b: string): boolean {
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  return b === `${a.slice(0, at)}${a[at + 1]}${a[at]}${a.slice(at + 2)}`;
}

/** Equal but for one slip. In a short word, a number or Chinese, one slip makes another name. */
export function isSpeltAlike(a: string, b: string): boolean {
  if (a === b) return true;
  if (a[0] !== b[0] || Math.max(a.length, b.length) < 5 || /[^a-z]/.test(a + b)) return false;
  return distance(a, b) === 1 || isSwap(a, b);
}
