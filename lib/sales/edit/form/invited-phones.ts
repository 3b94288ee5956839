import { setImmediate } from "node:timers/promises";
import { parseMobile } from "@/lib/base/phone";
import { AT, cellsOf, ID_COLUMN, INVISIBLE, invitingCells, isHeading } from "@/lib/sales/rules/list-cells";

// Puts the phones of a pasted list in E.164, which is the only form that the rule knows. That happens once, at saving,
// so a stored list means the same whatever the shop's countries are later.

/** Reading a phone is slow, and the process has pages to serve. */
const ROWS_PER_TICK = 200;
/** Of a phone written as bare digits: the longest there is, after 00. */
const MAX_DIGITS = 17;
const SEPARATOR = /[,;，；、]/;
const PHONE_COLUMN =
  /^(?:(?:(?:buyer|customer|user|contact|account|billing|shipping)[ _]?)?(?:(?:mobile|cell|tele)?[ _]?phones?|mobiles?|cell|tel\.?|sms)(?:[ _]?(?:numbers?|no\.?|#))?(?:[ _]?\d)?|(?:联系|移动|账户|用户|买家)?(?:手机|电话)(?:号码?)?\d?)$/i;
/** Seven digits or more, or fewer after a plus, alone or beside a name. "U13800138000" is no number. */
const NUMBER =
  /(?<=^|[\s:<'="|\p{sc=Han}])[(+]{0,2} ?\d(?:[ ()./ー−\p{Pd}]{0,3}\d){6,40}(?=$|[\s>)"|(\p{sc=Han}]|[.。]$)|^\+[\d ()-]+$/u;
/** Buyer ids have digits and dashes too, but not these. */
const SURELY_PHONE = /[+ (]/;

type Context = {
  /** Whose numbers may lack a country code. */
  countries: string[];
  /** Whether shoppers can have phones. If not, digits that may be a buyer id are not asked about. */
  smsIsOn: boolean;
  /** The lines of the list as it is stored, which keep their meaning. */
  stored: Set<string>;
};

export type PhoneProblem = {
  code: "phone-not-mobile" | "phone-needs-country" | "phone-or-id";
  row: number;
  text: string;
};

type Unread = Omit<PhoneProblem, "row">;

/** The positions of a table's columns. */
type Heading = { separator: string; width: number; phones: number[]; ids: number[] };

function numberIn(cell: string): string | undefined {
  return AT.test(cell) ? undefined : NUMBER.exec(cell.normalize("NFKC"))?.[0].trim();
}

function isSurelyPhone(cell: string): boolean {
  return SURELY_PHONE.test(numberIn(cell) ?? "");
}

function mayBePhone(cell: string): boolean {
  const digits = numberIn(cell)?.replace(/\D/g, "");
  return digits !== undefined && (digits.length <= MAX_DIGITS || isSurelyPhone(cell));
}

/** The cells of each column. An empty column is kept, so that the others stay under their headings. */
function columnsOf(line: string, separator: string): string[][] {
  return line
    .replace(/"[^"]*"/g, (quoted) => quoted.replaceAll(separator, " "))
    .split(separator)
    .map(cellsOf);
}

function readHeading(line: string): Heading | undefined {
  const cells = cellsOf(line);
  if (AT.test(line) || !(cells.some((cell) => PHONE_COLUMN.test(cell)) || isHeading(line))) return undefined;
  // A contacts app writes "Mobile" beside a number.
  if (cells.some(numberIn)) return undefined;
  const separator = line.includes("\t") ? "\t" : (SEPARATOR.exec(line)?.[0] ?? "\t");
  const names = columnsOf(line, separator);
  const positions = (name: RegExp): number[] => names.flatMap(([own = ""], at) => (name.test(own) ? at : []));
  return { separator, width: names.length, phones: positions(PHONE_COLUMN), ids: positions(ID_COLUMN) };
}

function readPhone(cell: string, countries: string[]): string | Unread {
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
function firstPhone(readings: (string | Unread)[]): string[] | Unread {
  const phone = readings.find((reading) => typeof reading === "string");
  return phone ? [phone] : (readings.find((reading) => typeof reading !== "string") ?? []);
}

/** With no heading to say what they are. Bare digits may be a buyer id, so they stay, beside the phone that they may be. */
function readCells(cells: string[], isRow: boolean, { countries, smsIsOn }: Context): string[] | Unread {
  const numbers = cells.filter(mayBePhone);
  const sure = numbers.filter(isSurelyPhone);
  const isPerson = isRow && numbers.length < cells.length;
  if (isPerson && sure.length > 0) return firstPhone(sure.map((cell) => readPhone(cell, countries)));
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

function readRow(
  line: string,
  isRow: boolean,
  heading: Heading | undefined,
  context: Context,
): string[] | Unread {
  const cells = invitingCells(line, isRow);
  // Were its phone invited too, one person could open two accounts and take two shares.
  if (AT.test(line)) return cells.filter((cell) => !isSurelyPhone(cell));
  const columns = heading ? columnsOf(line, heading.separator) : [];
  // A line of one entry below a table is no part of it.
  if (!heading || (columns.length === 1 && heading.width > 1)) return readCells(cells, isRow, context);
  const under = (positions: number[]): string[] => positions.flatMap((at) => columns[at] ?? []);
  const ids = new Set(under(heading.ids));
  const read =
    heading.phones.length > 0
      ? firstPhone(under(heading.phones).map((cell) => readPhone(cell, context.countries)))
      : readCells(
          cells.filter((cell) => !ids.has(cell)),
          isRow,
          context,
        );
  return Array.isArray(read) ? [...ids, ...read] : read;
}

/** The list with one entry to a line. Its emails are left for the rule to read. */
export async function readInvitedPhones(typed: string, context: Context): Promise<string | PhoneProblem> {
  const lines = typed.replace(INVISIBLE, "").split(/\r\n?|\n/);
  const isRow = lines.filter((line) => line.trim()).length > 1;
  const entries: string[][] = [];
  let heading: Heading | undefined;
  for (const [index, line] of lines.entries()) {
    if (index % ROWS_PER_TICK === 0) await setImmediate();
    if (context.stored.has(line)) {
      entries.push([line]);
      continue;
    }
    // Below one heading, a row with an empty cell could pass for another.
    const next = heading && cellsOf(line).length > 1 ? undefined : readHeading(line);
    heading = next ?? heading;
    const read = next ? [] : readRow(line, isRow, heading, context);
    if (!Array.isArray(read)) return { code: read.code, row: index + 1, text: read.text.slice(0, 100) };
    entries.push(read);
  }
  return entries.flat().join("\n") || typed;
}
