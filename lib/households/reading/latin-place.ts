import { BREAK, latinTokens, NUMBER, ORDINAL } from "./latin-tokens";
import type { Place } from "./place";
import { plainSpelling } from "./spelling";
import { COMPASS, LONE_PARTS, NAMED_BUILDINGS, PARTS, STREET_KINDS } from "./words";

// First the flat is taken out, by the words that name its parts. The street is then the run of words that looks most
// like one, and whatever stands around it is ignored: that is where made-up words go.

type Flat = Pick<Place, "block" | "floor" | "door">;
/** Words that follow each other, from `start` to before `end`. */
type Run = { start: number; end: number };

const LETTER = /^[a-z]$/;
const VOWELLESS = /^[^aeiouy\d]+$/;

function isWord(token: string | undefined): token is string {
  return token !== undefined && token !== BREAK && !NUMBER.test(token);
}

/** Two numbers stay apart, so that 1-12 is not 11-2. */
function append(value: string, more: string): string {
  return /\d$/.test(value) && /^\d/.test(more) ? `${value}-${more}` : value + more;
}

/** Leaves breaks where the flat was. `doorAt` is where its door began. */
function takeFlat(tokens: string[]): Flat & { doorAt: number } {
  const flat = { block: "", floor: "", door: "", doorAt: 0 };
  const take = (part: keyof Flat, value: string, from: number, to: number): void => {
    flat[part] = append(flat[part], value);
    if (part === "door") flat.doorAt = from;
    tokens.fill(BREAK, from, to + 1);
  };
  for (const [at, token] of tokens.entries()) {
    const [before = "", next = "", after = ""] = [tokens[at - 1], tokens[at + 1], tokens[at + 2]];
    const part = PARTS.get(token) as keyof Flat | undefined;
    const lone = LONE_PARTS.get(token);
    const endsInLetter = /^\d+$/.test(next) && LETTER.test(after) && !isWord(tokens[at + 3]);
    const startsWithLetter = LETTER.test(next) && /^\d+$/.test(after) && !isWord(tokens[at + 3]);
    if (part === "floor" && (ORDINAL.test(before) || (NUMBER.test(before) && !NUMBER.test(next))))
      take(part, before.replace("th", ""), at - 1, at);
    else if (part && (endsInLetter || startsWithLetter)) take(part, next + after, at, at + 2);
    else if (part && (NUMBER.test(next) || LETTER.test(next))) take(part, next, at, at + 1);
    else if (STREET_KINDS.has(next)) continue;
    else if (lone && (!isWord(next) || PARTS.has(next) || LONE_PARTS.has(next)))
      take(lone.part, lone.value, at, at);
    else if ((part === "block" || NAMED_BUILDINGS.has(token)) && isWord(before) && !STREET_KINDS.has(before))
      take("block", plainSpelling(before), at - 1, at);
    else if (part) tokens[at] = BREAK;
  }
  return flat;
}

function runsOfWords(tokens: string[]): Run[] {
  const runs: Run[] = [];
  for (const [at, token] of tokens.entries()) {
    const last = runs.at(-1);
    if (!isWord(token)) continue;
    if (last?.end === at) last.end++;
    else runs.push({ start: at, end: at + 1 });
  }
  return runs;
}

/** Where the number beside a run is, or -1. One with no comma in between comes first. */
function numberBeside(tokens: string[], { start, end }: Run, numberFirst: boolean): number {
  const near = numberFirst ? [start - 1, end] : [end, start - 1];
  const far = near.filter((at) => tokens[at] === BREAK).map((at) => (at < start ? at - 1 : at + 1));
  const order = numberFirst ? [start - 1, ...far.filter((at) => at < start), end, ...far] : [...near, ...far];
  return order.find((at) => NUMBER.test(tokens[at] ?? "")) ?? -1;
}

function readStreet(words: string[]): Pick<Place, "street" | "kind" | "compass"> {
  const kindAt = words.findLastIndex((word, at) => at > 0 && STREET_KINDS.has(word));
  const named = kindAt < 0 ? words : words.slice(0, kindAt);
  const telling = named.filter(
    (word) => !COMPASS.has(word) && !LETTER.test(word) && !VOWELLESS.test(word) && !STREET_KINDS.has(word),
  );
  const street = telling.length > 0 ? telling : named.slice(-1).map((word) => COMPASS.get(word) ?? word);
  const points = [...(telling.length > 0 ? named : []), words[kindAt < 0 ? -1 : kindAt + 1] ?? ""];
  return {
    street: street.map(plainSpelling),
    kind: STREET_KINDS.get(words[kindAt] ?? "") ?? "",
    compass: points.map((word) => COMPASS.get(word) ?? "").join(""),
  };
}

/** `numberFirst` is the country's habit, which decides only where a street has a number on each side. */
export function readLatinPlace(lines: string[], numberFirst: boolean): Place {
  const tokens = latinTokens(lines);
  const flat = takeFlat(tokens);
  const likeness = (run: Run): number =>
    Number(tokens.slice(run.start + 1, run.end).some((word) => STREET_KINDS.has(word))) * 2 +
    Number(NUMBER.test(tokens[numberFirst ? run.start - 1 : run.end] ?? "")) +
    Number(numberBeside(tokens, run, numberFirst) >= 0);
  const [run = { start: 0, end: 0 }] = runsOfWords(tokens).sort((a, b) => likeness(b) - likeness(a));
  const numberAt = numberBeside(tokens, run, numberFirst);
  const [, number = "", letter = ""] = /^(\d*)(.*)$/.exec(tokens[numberAt] ?? "") ?? [];
  const { street, kind, compass } = readStreet(tokens.slice(run.start, run.end));

  const rest = tokens.map((token, at) =>
    at === numberAt || (at >= run.start && at < run.end) ? BREAK : token,
  );
  // A flat with no word before it. A letter counts only alone, since a word may be made up.
  const bare = rest.filter(
    (token, at) =>
      NUMBER.test(token) || (LETTER.test(token) && !isWord(rest[at + 1]) && !isWord(rest[at - 1])),
  );
  // A house with no number is known by its name, and a hall may go without the word, as in "Birch #12".
  const name = rest.filter(
    (token, at) =>
      isWord(token) &&
      !bare.includes(token) &&
      (number === "" || (at === flat.doorAt - 1 && !isWord(rest[at - 1]) && !VOWELLESS.test(token))),
  );
  return {
    street,
    kind,
    compass,
    number,
    block: flat.block + name.map(plainSpelling).join(""),
    floor: flat.floor,
    door: [letter, ...bare, flat.door].reduce(append),
  };
}
