// The words of English and German addresses. In each group the first stands for all.

function byWord(groups: string): Map<string, string> {
  return new Map(
    groups.split(/\s*,\s*/).flatMap((group) => {
      const words = group.trim().split(/\s+/);
      return words.map((word) => [word, words[0] as string]);
    }),
  );
}

export const STREET_KINDS =
  byWord(`street st str strt strasse, road rd, avenue ave av avn, boulevard blvd boul,
  drive dr drv, lane ln, way wy, court ct crt, place pl platz, square sq, terrace ter terr tce, close cl,
  crescent cres, gardens gdns, grove gr grv, circle cir, highway hwy, parkway pkwy, trail trl, mews, row, walk,
  weg, allee, gasse, ring, damm, ufer, chaussee`);

/** German writes these onto the name, and the number after them. */
export const JOINED_KIND =
  /^([a-z]{3,}?)(strasse|strase|str|weg|allee|gasse|platz|pl|damm|ufer|chaussee|ring)$/;

export const COMPASS = byWord(
  "n north, s south, e east, w west, ne northeast, nw northwest, se southeast, sw southwest",
);

/** Each is followed by its number or letter, or for a floor may follow it. */
export const PARTS =
  byWord(`door apt apartment appt app apmt flat flt unit suite ste room rm box lot whg wohnung we
  zimmer zi top tur, floor fl flr level og obergeschoss etage stock, block blk building bldg tower haus aufgang`);

/** Each follows a building's own name. */
export const NAMED_BUILDINGS = new Set("hall house cottage lodge farm residence wohnheim".split(" "));

/** Each is a part of a flat's address all by itself. */
export const LONE_PARTS = new Map(
  Object.entries({
    door: "left links li, right rechts re, middle mitte",
    floor:
      "0 ground eg erdgeschoss parterre, top dg dachgeschoss, basement bsmt ug souterrain, upstairs upper, downstairs",
    block: "rear hinterhaus hh, front vorderhaus vh, seitenflugel seitenfluegel",
  }).flatMap(([part, groups]) =>
    [...byWord(groups)].map(([word, value]) => [word, { part: part as "door" | "floor" | "block", value }]),
  ),
);

/** They say nothing of which address it is. */
export const FILLERS = new Set("no nr num number the saint sankt".split(" "));

const counted = (words: string, first: number, step = 1): [string, number][] =>
  words.split(/\s+/).map((word, index) => [word, first + index * step]);

export const NUMBER_WORDS = new Map([
  ...counted(
    `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
     eighteen nineteen`,
    1,
  ),
  ...counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
  ...counted("eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf", 1),
]);

export const ORDINAL_WORDS = new Map([
  ...counted("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1),
  ...["", "r", "s"].flatMap((ending) =>
    counted("erste zweite dritte vierte funfte sechste".replace(/\w+/g, `$&${ending}`), 1),
  ),
]);

export const TITLES = new Set("mr mrs ms miss mx dr prof herr frau fam familie family jr sr".split(" "));
