import { remembered } from "./remembered";
import { isSpeltAlike, toAscii } from "./spelling";
import { FILLERS, JOINED_KIND, NUMBER_WORDS, ORDINAL_WORDS, STREET_KINDS } from "./words";

export const BREAK = ",";
/** 12, 12b, or b12. */
export const NUMBER = /^(?:\d+[a-z]?|[a-z]\d+)$/;
export const ORDINAL = /^\d+th$/;

const NUMBER_IN_NOTE = /\b(?:buzz(?:er)?|code|pin|klingel|tel|phone|call|ref|order)\W{0,3}\d[\d -]*/g;
/** The 31 of "350 W 31 St". */
const NUMBERED_STREET =
  /(?<=\d[a-z]? (?:[a-z]+\.? )?)(\d+)( (?:st|street|ave?|avenue|rd|road)\b\.?)(?= *(?:,|#|$|apt|unit|suite))/g;

const LONG_KINDS = [...STREET_KINDS.keys()].filter((kind) => kind.length >= 6);

function spellOut(word: string): string | string[] {
  if (STREET_KINDS.has(word)) return word;
  const ordinal = ORDINAL_WORDS.get(word) ?? /^(\d+)(?:st|nd|rd|th)$/.exec(word)?.[1];
  if (ordinal) return `${Number(ordinal)}th`;
  if (NUMBER.test(word)) return word.replace(/(?<!\d)0+(?=\d)/, "");
  // As in Apt4B and 12Main.
  if (/\d/.test(word)) return (word.match(/\d+(?:[a-z](?![a-z]))?|[a-z]+/g) ?? []).flatMap(spellOut);
  if (FILLERS.has(word)) return [];
  const joined = JOINED_KIND.exec(word);
  if (joined && word !== "spring") return joined.slice(1);
  return LONG_KINDS.find((kind) => isSpeltAlike(kind, word)) ?? word;
}

const tokensOf = remembered((word) => [spellOut(word)].flat());

/** Number words become digits: "twenty one" and "one hundred twelve" add up, and "one twelve" is read out. */
function joinNumberWords(words: string[]): string[] {
  const joined: string[] = [];
  let open: number | undefined;
  for (const word of [...words, BREAK]) {
    const value = NUMBER_WORDS.get(word);
    const ordinal = ORDINAL_WORDS.get(word) ?? 10;
    if (open !== undefined && word === "hundred") open *= 100;
    // Thirty-first is a street where the house has its number already.
    else if (open && open % 10 === 0 && ordinal < 10 && joined.some((earlier) => NUMBER.test(earlier))) {
      joined.push(`${open + ordinal}th`);
      open = undefined;
    } else if (value === undefined) {
      joined.push(...(open === undefined ? [] : [String(open)]), word);
      open = undefined;
    } else if (open === undefined) open = value;
    else open = open % (value < 10 ? 10 : 100) === 0 ? open + value : Number(`${open}${value}`);
  }
  return joined;
}

/** The words and numbers of an address's lines, with a break for each comma and line end. */
export function latinTokens(lines: string[]): string[] {
  const words = toAscii(lines.join(BREAK))
    .replace(/\b(?:c\/o|attn|z\. ?hd)\b[^,\d]*/g, BREAK)
    .replace(NUMBER_IN_NOTE, BREAK)
    .replace(/['`]/g, "")
    .replace(NUMBERED_STREET, "$1th$2")
    .replace(/\b([ns])\. ?([ew])\b/g, "$1$2")
    .replace(/(?<=[a-z])0(?=[a-z])/g, "o")
    .replace(/#/g, " apt ")
    .match(/[a-z\d]+|,/g);
  const tokens: string[] = [];
  for (const word of joinNumberWords(words ?? [])) tokens.push(...tokensOf(word));
  return tokens.filter(
    (token, index, all) =>
      token !== BREAK || !STREET_KINDS.has(all[index + 1] ?? "") || /^[a-z]/.test(all[index + 2] ?? ""),
  );
}
