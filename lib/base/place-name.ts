import anyAscii from "any-ascii";

/** How these are written where a keyboard lacks them, besides just without their marks. */
const WRITTEN_OUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };

/**
 * The words of a place's name, without case, accents and punctuation. Only Latin letters become ASCII: 苏州 and 宿州
 * are two cities, and both would be Suzhou.
 */
export function placeWords(name: string): string[] {
  return name
    .replace(/[\p{Cf}'‘’ʻʼ`´]/gu, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[^\P{sc=Latin}a-z]/gu, (letter) => anyAscii(letter))
    .split(/[\s\p{P}−]+/u)
    .filter(Boolean)
    .map((word) => word.replace(/^(?:saint|sankt)(e?)$/, "st$1"));
}

function cityKey(city: string): string {
  const key = placeWords(city)
    .join("")
    .replace(/^(.{2,})市$/, "$1");
  // The stock API's ids keep their punctuation, or 1-17 would be 11-7.
  return key && !/\d/.test(key) ? key : `${key} ${city.normalize("NFKC").replace(/[^\d\p{P}]/gu, "")}`;
}

/** Two names are of one city if they share a key: Łódź and Lodz, München and Muenchen, 上海市 and 上海. */
export function cityKeys(city: string): string[] {
  const lower = city.normalize("NFC").toLowerCase();
  const writtenOut = lower.replace(/[äöüøå]/g, (letter) => WRITTEN_OUT[letter] ?? letter);
  return [...new Set([lower, writtenOut])].map(cityKey);
}
