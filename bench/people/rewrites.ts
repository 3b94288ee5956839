import type { Random } from "@/chaos/random";
import { type Address, tidyAddress } from "@/lib/base/address";
import { characters, LETTERS, words } from "./draws";
import { writeOutUmlauts } from "./names";

// Changes that leave an address deliverable. Honest shoppers make them by accident, and resellers on purpose.

export type Rewrite = (random: Random, address: Address) => Address;

/** Rewrites, each with its chance in percent, in the order in which they apply. */
export type Rewrites = [Rewrite, number][];

export function rewrite(random: Random, address: Address, rewrites: Rewrites): Address {
  return tidyAddress(
    rewrites.reduce(
      (current, [change, percent]) => (random.chance(percent) ? change(random, current) : current),
      address,
    ),
  );
}

export function changeLines(address: Address, change: (line: string) => string): Address {
  return { ...address, street: change(address.street), street2: address.street2 && change(address.street2) };
}

function changeWords(address: Address, change: (text: string) => string): Address {
  return {
    ...changeLines(address, change),
    recipient: change(address.recipient),
    city: change(address.city),
  };
}

export const letterCase: Rewrite = (random, address) => {
  const change = random.chance(65)
    ? (text: string) => text.toLowerCase()
    : (text: string) => text.toUpperCase();
  return { ...changeWords(address, change), postcode: change(address.postcode) };
};

const SHORT_FORMS = new Map(
  words(`Street:St Avenue:Ave Drive:Dr Road:Rd Lane:Ln Court:Ct Boulevard:Blvd Place:Pl Close:Cl Crescent:Cres
    Gardens:Gdns House:Hse North:N South:S East:E West:W Straße:Str straße:str platz:pl`).map(
    (pair) => pair.split(":") as [string, string],
  ),
);
const LONG_FORMS = new RegExp(`(${[...SHORT_FORMS.keys()].join("|")})(?!\\p{L})`, "gu");

export const abbreviate: Rewrite = (random, address) => {
  const dot = random.chance(address.country === "DE" ? 85 : 20) ? "." : "";
  return changeLines(address, (line) => line.replace(LONG_FORMS, (long) => SHORT_FORMS.get(long) + dot));
};

export const umlauts: Rewrite = (_, address) => changeWords(address, writeOutUmlauts);

export const noPostcode: Rewrite = (_, address) => ({ ...address, postcode: "" });

export const postcodeForm: Rewrite = (random, address) => {
  const { country, postcode } = address;
  if (!postcode) return address;
  const forms: Record<string, string> = {
    US: `${postcode}-${random.int(1000, 9999)}`,
    GB: postcode.replace(" ", ""),
    DE: `D-${postcode}`,
    // Few know their own, so they give the city's.
    CN: `${postcode.slice(0, 4)}00`,
  };
  return { ...address, postcode: forms[country] ?? postcode };
};

const OTHER_CITY_NAMES: Record<string, string> = {
  "New York": "NYC",
  "Los Angeles": "LA",
  "Saint Paul": "St. Paul",
  "Fort Worth": "Ft Worth",
  "Newcastle upon Tyne": "Newcastle",
  "Frankfurt am Main": "Frankfurt",
  München: "Munich",
  Köln: "Cologne",
};

export const cityForm: Rewrite = (_, address) => ({
  ...address,
  city: OTHER_CITY_NAMES[address.city] ?? address.city.replace(/市$/, ""),
  region: address.region.replace(/[省市]$/, ""),
});

/** As when a Chinese address is pasted whole from another app. */
export const districtInStreet: Rewrite = (random, address) => {
  const { city, district, street } = address;
  if (!district) return address;
  return {
    ...address,
    street: (random.chance(50) ? city : "") + district + street,
    district: random.pick([district, ""]),
  };
};

/** One slip of the finger in one word, never in its first letter. */
export function misspell(random: Random, text: string): string {
  const candidates = text.match(/\p{Script=Latin}{4,}/gu);
  if (!candidates) return text;
  const word = random.pick(candidates);
  const at = random.int(1, word.length - 2);
  const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
  return text.replace(
    word,
    random.pick([
      before + after,
      before + letter + letter + after,
      before + after.charAt(0) + letter + after.slice(1),
      before + characters(random, LETTERS, 1) + after,
    ]),
  );
}

// A pinyin keyboard offers characters of the same sound.
const SAME_SOUND = words(
  "澄成 栖七 漱树 砚燕 芷止 霁季 棠唐 汐西 蘅恒 屿宇 岚兰 鹭露 樾月 荻迪 珩横 枳纸 麓陆 潋练",
);

export const misspeltStreet: Rewrite = (random, address) => {
  const { street } = address;
  const pairs = SAME_SOUND.filter((pair) => street.includes(pair.charAt(0)));
  if (pairs.length === 0) return { ...address, street: misspell(random, street) };
  const pair = random.pick(pairs);
  return { ...address, street: street.replace(pair.charAt(0), pair.charAt(1)) };
};

export const fullWidth: Rewrite = (random, address) => {
  const narrow = address.country === "CN" || random.chance(50) ? /[!-~]/g : /\d/g;
  return changeLines(address, (line) =>
    line.replace(narrow, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0)),
  );
};

function inChinese(number: number): string {
  const digit = (value: number): string => "零一二三四五六七八九".charAt(value);
  // Rooms and long house numbers are read digit by digit.
  if (number < 10 || number > 99) return [...String(number)].map(Number).map(digit).join("");
  return `${number >= 20 ? digit(Math.floor(number / 10)) : ""}十${number % 10 ? digit(number % 10) : ""}`;
}

export const chineseNumerals: Rewrite = (random, address) => {
  if (address.country !== "CN") return address;
  const numbers = random.chance(70) ? /\d+(?=栋|幢|号楼|单元)/g : /\d+/g;
  return changeLines(address, (line) => line.replace(numbers, (digits) => inChinese(Number(digits))));
};

/** A note for the courier, in a second line that was empty. */
export const deliveryNote: Rewrite = (random, address) => {
  const notes: Record<string, string[]> = {
    US: ["Leave at door", "Side door", "Front porch", "Ring bell", "N/A"],
    GB: ["Leave in porch", "Leave with neighbour", "Side gate", "Ring bell"],
    DE: ["Bitte klingeln", "Beim Nachbarn abgeben", "Hinterhaus", "-"],
    CN: ["放门口", "放快递柜", "送前请电话联系", "放驿站"],
  };
  return { ...address, street2: address.street2 || random.pick(notes[address.country] ?? [""]) };
};
