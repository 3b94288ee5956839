import { parseMobile } from "@/lib/base/phone";
import { plainNumber } from "@/lib/base/typed-digits";
import { AT } from "@/lib/sales/rules/list-cells";

// The numbers in a list of invited buyers. Phones are put in E.164, which is the only form that the rule knows. That
// happens once, at saving, so a stored list means the same whatever the shop's countries are later.

/** Of a phone written as bare digits: the longest there is, after 00. */
const MAX_DIGITS = 17;
/** Seven digits or more, or fewer after a plus, alone or beside a name. "U13800138000" is no number. */
const NUMBER =
  /(?<=^|[\s:<'="|\p{sc=Han}])[(+]{0,2} ?\d(?:[ ()./-]{0,3}\d){6,40}(?=$|[\s>)"|(\p{sc=Han}]|[.。]$)|^\+[\d ()-]+$/u;
/** Buyer ids have digits and dashes too, but not these. */
const SURELY_PHONE = /[+ (]/;

export type PhoneContext = {
  /** Whose numbers may lack a country code. */
  countries: string[];
  /** Whether shoppers can have phones. If not, digits that may be a buyer id are not asked about. */
  smsIsOn: boolean;
};

export type UnreadPhone = { code: "phone-not-mobile" | "phone-needs-country" | "phone-or-id"; text: string };

function numberIn(cell: string): string | undefined {
  return AT.test(cell) ? undefined : NUMBER.exec(plainNumber(cell))?.[0].trim();
}

export function isSurelyPhone(cell: string): boolean {
  return SURELY_PHONE.test(numberIn(cell) ?? "");
}

export function mayBePhone(cell: string): boolean {
  const digits = numberIn(cell)?.replace(/\D/g, "");
  return digits !== undefined && (digits.length <= MAX_DIGITS || isSurelyPhone(cell));
}

function readPhone(cell: string, countries: string[]): string | UnreadPhone {
  const number = numberIn(cell) ?? cell;
  const mobile = parseMobile(number, countries);
  if (typeof mobile === "object") return mobile.number;
  const ambiguous =
    mobile === "needsCountryCode" &&
    (countries.length === 0 ||
      (countries.length > 1 && countries.some((one) => typeof parseMobile(number, [one]) === "object")));
  return { code: ambiguous ? "phone-needs-country" : "phone-not-mobile", text: cell };
}

/** A row of a table is one person, whatever other numbers they have. */
export function firstPhone(cells: string[], countries: string[]): string[] | UnreadPhone {
  const readings = cells.map((cell) => readPhone(cell, countries));
  const phone = readings.find((reading) => typeof reading === "string");
  return phone ? [phone] : (readings.find((reading) => typeof reading !== "string") ?? []);
}

/** With no heading to say what they are. Bare digits may be a buyer id, so they stay, beside the phone that they may be. */
export function readCells(
  cells: string[],
  isRow: boolean,
  { countries, smsIsOn }: PhoneContext,
): string[] | UnreadPhone {
  const numbers = cells.filter(mayBePhone);
  const sure = numbers.filter(isSurelyPhone);
  const isPerson = isRow && numbers.length < cells.length;
  if (isPerson && sure.length > 0) return firstPhone(sure, countries);
  const entries = cells.filter((cell) => !isSurelyPhone(cell));
  for (const cell of numbers) {
    const reading = readPhone(cell, countries);
    if (typeof reading === "string") {
      entries.push(reading);
      if (isPerson) break;
    } else if (isSurelyPhone(cell)) return reading;
    else if (smsIsOn && reading.code === "phone-needs-country") return { ...reading, code: "phone-or-id" };
  }
  return entries;
}
