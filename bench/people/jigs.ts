import type { Random } from "@/chaos/random";
import type { Address } from "@/lib/base/address";
import { characters, DIGITS, LETTERS, words } from "./draws";
import { changeLines, type Rewrite } from "./rewrites";

// Changes that only a reseller makes. Each keeps what the courier needs to find the door.

function junk(random: Random): string {
  return characters(random, LETTERS, random.int(3, 4)).toUpperCase();
}

function addToSecondLine(address: Address, text: string): Address {
  return { ...address, street2: address.street2 ? `${address.street2} ${text}` : text };
}

export const lettersBefore: Rewrite = (random, address) => ({
  ...address,
  street: `${junk(random)} ${address.street}`,
});

export const lettersAfter: Rewrite = (random, address) => ({
  ...address,
  street: address.street + (address.country === "CN" ? "" : " ") + junk(random),
});

export const codeInSecondLine: Rewrite = (random, address) =>
  addToSecondLine(
    address,
    random.pick(["", "Ref ", "#"]) + characters(random, LETTERS + DIGITS, 5).toUpperCase(),
  );

/** For a house, where everything comes to the one door whatever the label says. */
export const madeUpFlat: Rewrite = (random, address) => {
  const labels: Record<string, string[]> = {
    US: ["Apt ", "Suite ", "Unit ", "#", "Ste ", "Room ", "Apt. "],
    GB: ["Flat ", "Unit ", "Room ", "Apartment ", "Studio "],
    DE: ["Whg. ", "Wohnung ", "App. ", "Zimmer ", "Büro "],
  };
  const number = random.pick([
    random.int(1, 40),
    random.int(101, 999),
    random.int(1, 9) + characters(random, "ABCDEF", 1),
  ]);
  const label = labels[address.country];
  const flat = label ? random.pick(label) + number : `${random.int(1, 9)}0${random.int(1, 9)}室`;
  return random.chance(70)
    ? addToSecondLine(address, flat)
    : { ...address, street: `${address.street} ${flat}` };
};

export const madeUpCompany: Rewrite = (random, address) => {
  if (address.country === "CN")
    return addToSecondLine(
      address,
      characters(random, "鑫源恒达顺瑞宏泰", 2) + random.pick(words("商行 工作室 超市旁 代收")),
    );
  const trades = words(address.country === "DE" ? "GmbH UG Büro Atelier" : "Studio Trading Supply Media");
  return addToSecondLine(address, `${junk(random)} ${random.pick(trades)}`);
};

/** 12 becomes 12c, which the courier takes to 12 as there is no other. */
export const houseLetter: Rewrite = (random, address) => ({
  ...address,
  street: address.street.replace(
    /\d+\b/,
    (number) => number + random.pick(["", "", " ", "-"]) + characters(random, "cdefgh", 1),
  ),
});

export const paddedNumber: Rewrite = (random, address) => ({
  ...address,
  street: address.street.replace(
    /\d+/,
    (number) => random.pick(["0", "00", address.country === "DE" ? "Nr. " : "No. "]) + number,
  ),
});

export const punctuation: Rewrite = (random, address) => {
  const { street } = address;
  if (address.country === "CN") {
    const mark = (character: string): string =>
      random.chance(35) ? character + random.pick([..." ，·。-*"]) : character;
    return { ...address, street: street.replace(/\p{Script=Han}/gu, mark) };
  }
  const gap = (): string => random.pick([" ", " ", ", ", ". ", "-", " - ", "  "]);
  return { ...address, street: street.replace(/ /g, gap) + random.pick(["", "", ".", ",", ".."]) };
};

export const splitWord: Rewrite = (random, address) => ({
  ...address,
  street: address.street.replace(/\p{Script=Latin}{7,}/u, (word) => {
    const at = random.int(3, word.length - 3);
    return word.slice(0, at) + random.pick([" ", "-", "."]) + word.slice(at);
  }),
});

export const wordOrder: Rewrite = (random, address) => {
  const { street, street2 } = address;
  if (street2) return { ...address, street: street2, street2: street };
  const [, first, second] =
    street.match(/^(\d+\w?) (.+)$/) ??
    street.match(/^(.+) (\d+\w?)$/) ??
    street.match(/^(.+?\d号)(?!楼)(.+)$/) ??
    [];
  if (!first || !second) return address;
  return random.chance(70)
    ? { ...address, street: `${second} ${first}` }
    : { ...address, street: first, street2: second };
};

const ODD_FORMS: Record<string, string> = {
  Street: "Str Strt Stret Streeet",
  Avenue: "Av Aven Avn Avnue",
  Drive: "Drv Driv Drve",
  Road: "Roadd Rod Raod",
  Lane: "La Lne Lanee",
  Court: "Crt Cort",
  Boulevard: "Boul Boulv Blv",
  Place: "Plc Plce",
  Close: "Cls Clse",
  Crescent: "Crsnt Cresc",
  Gardens: "Gdn Grdns",
  Straße: "Strasse Strase Stra.",
  straße: "-Straße strase -Str.",
};

export const oddAbbreviation: Rewrite = (random, address) =>
  changeLines(address, (line) =>
    line.replace(new RegExp(Object.keys(ODD_FORMS).join("|")), (long) =>
      random.pick(words(ODD_FORMS[long] ?? long)),
    ),
  );

const ENGLISH_NUMBERS =
  words(`Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen
  Fifteen Sixteen Seventeen Eighteen Nineteen Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety`);
const GERMAN_NUMBERS =
  words(`null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn
  fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig`);

function inWords(number: number, german: boolean): string {
  const word = (index: number): string => (german ? GERMAN_NUMBERS : ENGLISH_NUMBERS)[index] ?? "";
  if (number < 20) return word(number);
  if (number > 99) return [...String(number)].map(Number).map(word).join(" ");
  const [tens, ones] = [word(18 + Math.floor(number / 10)), number % 10];
  if (ones === 0) return tens;
  return german ? `${ones === 1 ? "ein" : word(ones)}und${tens}` : `${tens}-${word(ones)}`;
}

export const numberWords: Rewrite = (_, address) => ({
  ...address,
  street: address.street.replace(/\b\d+\b/, (digits) => inWords(Number(digits), address.country === "DE")),
});

/** A zero for an o, which a person reads past. */
export const lookalikes: Rewrite = (random, address) => {
  const twins: Record<string, string> = { o: "0", l: "1", i: "1", e: "3", a: "á" };
  const swap = (letter: string): string => (random.chance(30) ? (twins[letter] ?? letter) : letter);
  return { ...address, street: address.street.replace(/(?<=\p{L})[oliea](?=\p{L})/gu, swap) };
};

/** A mark that tells a friendly courier whose pile the parcel joins. */
export const courierMark: Rewrite = (random, address) => ({
  ...address,
  street:
    address.street +
    random.pick([
      `（${characters(random, "甲乙丙丁福顺发旺", 2)}）`,
      ` A${random.int(1, 99)}`,
      `转${random.int(1, 99)}号`,
    ]),
});

export const traditionalCharacters: Rewrite = (_, address) => {
  const pairs = words("号號 栋棟 单單 楼樓 区區 园園 东東 岚嵐 鹭鷺 砚硯 屿嶼");
  return changeLines(address, (line) =>
    pairs.reduce((text, pair) => text.replaceAll(pair.charAt(0), pair.charAt(1)), line),
  );
};
