import { MAX_TYPED_LENGTH, plainText, readNumber } from "./typed-number";

export type CountRefusal = "empty" | "notANumber" | "ambiguous" | "notWhole" | "tooSmall" | "tooLarge";

/** A whole number as people type it: "1,000", "1 000", "+5", "１２". Both bounds are allowed. */
export function parseCount(
  typed: string,
  { min, max }: { min: number; max: number },
): { count: number } | { refused: CountRefusal } {
  const text = plainText(typed);
  if (text === "") return { refused: "empty" };
  if (text.length > MAX_TYPED_LENGTH) return { refused: "notANumber" };
  const size = readNumber(text.replace(/^[+-] ?/, ""), { decimals: 0, loneGroupMarks: ",", lakhs: true });
  if (typeof size === "string") return { refused: size === "tooManyDecimals" ? "notWhole" : size };
  const count = text.startsWith("-") ? 0 - size : size;
  if (count < min) return { refused: "tooSmall" };
  return count > max ? { refused: "tooLarge" } : { count };
}
