import type { Random } from "@/chaos/random";
import type { Country } from "./account";
import { characters, DIGITS, pickCommon, words } from "./draws";

/** In groups of digits, without the country code or the leading zero. */
export type Phone = string[];

const AREA_CODES =
  words(`201 202 203 205 206 207 208 209 210 212 213 214 215 216 217 218 301 302 303 304 305 307
  310 312 313 314 315 316 317 401 402 404 405 406 407 408 410 412 413 414 415 417 501 502 503 504 505 507 510 512
  602 603 605 607 608 612 614 617 646 651 702 713 718 773 817 917`);

// The first three are the ranges kept for fiction. China keeps none, but gives no mobile a number that starts with 12.
const NUMBERS: Record<Country, (random: Random) => Phone> = {
  US: (random) => [random.pick(AREA_CODES), "555", `01${characters(random, DIGITS, 2)}`],
  GB: (random) =>
    random.chance(70)
      ? ["7700", `900${characters(random, DIGITS, 3)}`]
      : [random.pick(words("113 117 121 141 161")), "496", `0${characters(random, DIGITS, 3)}`],
  DE: (random) => {
    const [area = "", start = ""] = random
      .pick(words("30/23125 40/66969 69/90009 89/99998 221/4710"))
      .split("/");
    return [area, start + characters(random, DIGITS, 3)];
  },
  CN: (random) => [`12${random.int(0, 9)}`, characters(random, DIGITS, 4), characters(random, DIGITS, 4)],
};

const COUNTRY_CODES: Record<Country, string> = { US: "1", GB: "44", DE: "49", CN: "86" };

export function makePhone(random: Random, country: Country): Phone {
  return NUMBERS[country](random);
}

export function writePhone(random: Random, phone: Phone, country: Country): string {
  const code = COUNTRY_CODES[country];
  const zero = country === "GB" || country === "DE" ? "0" : "";
  const [area, ...rest] = phone;
  return pickCommon(random, [
    zero + phone.join(""),
    zero + phone.join(country === "US" ? "-" : " "),
    country === "CN" ? phone.join("-") : `(${zero}${area}) ${rest.join("-")}`,
    `+${code}${phone.join("")}`,
    `+${code} ${phone.join(" ")}`,
    zero ? `+${code} (0)${phone.join(" ")}` : `${code} ${phone.join("")}`,
    country === "US" ? phone.join(".") : `00${code} ${phone.join("")}`,
  ]);
}
