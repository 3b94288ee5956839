import type { Random } from "@/chaos/random";

export const LETTERS = "abcdefghijklmnopqrstuvwxyz";
export const DIGITS = "0123456789";

export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function characters(random: Random, alphabet: string, length: number): string {
  return times(length, () => alphabet.charAt(random.int(0, alphabet.length - 1))).join("");
}

export function opaqueId(random: Random): string {
  return times(3, () => random.int(0, 0xffffff).toString(16).padStart(6, "0")).join("");
}

/** Favours the start of the list, as names, towns and ways of writing are not equally common. */
export function pickCommon<T>(random: Random, values: readonly T[]): T {
  return random.pick(values.slice(0, random.int(Math.ceil(values.length / 4), values.length)));
}

/** Draws until the value is new, and notes it in `taken`. */
export function unused<T>(taken: Set<string>, draw: () => T, keyOf: (value: T) => string = String): T {
  for (let attempt = 0; attempt < 10_000; attempt++) {
    const value = draw();
    const key = keyOf(value);
    if (taken.has(key)) continue;
    taken.add(key);
    return value;
  }
  throw new Error("The word lists or number ranges are too small for this many people");
}
