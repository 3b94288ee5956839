import { AT, emailsIn, hasAddress, invitingCells } from "@/lib/sales/rules/list-cells";
import {
  firstPhone,
  isSurelyPhone,
  mayBePhone,
  type PhoneContext,
  readCells,
  type UnreadPhone,
} from "./invited-numbers";
import { columnsOf, type Heading } from "./invited-table";

/** An email that has lost its @, as in "cara.example.com" or "cara at example.com". */
const ENDS_IN_DOMAIN = /[\p{L}\d]\.[a-z]{2,}\W*$/iu;

export type Unread = UnreadPhone | { code: "row-not-email"; text: string };

function notEmail(text: string): Unread {
  return { code: "row-not-email", text };
}

/** With no heading over them, the cells show by their form what they are. */
function readLoose(cells: string[], isRow: boolean, context: PhoneContext): string[] | Unread {
  const others = cells.filter((cell) => !AT.test(cell));
  const broken = others.find((cell) => ENDS_IN_DOMAIN.test(cell));
  const addressed = cells.filter(hasAddress);
  if (addressed.length > 0) {
    // Beside one person's email it may be their website. Among several emails it is meant as another.
    if (broken && (!isRow || addressed.length > 1)) return notEmail(broken);
    // Were its phone invited too, one person could open two accounts and take two shares.
    return isRow
      ? addressed
      : cells.filter((cell) => hasAddress(cell) || !(AT.test(cell) || isSurelyPhone(cell)));
  }
  const read = readCells(others, isRow, context);
  if (!Array.isArray(read) || read.some((entry) => entry.startsWith("+"))) return read;
  const stray = broken ?? cells.find((cell) => emailsIn(cell).length > 0);
  return stray ? notEmail(stray) : read;
}

/** The entries of one row: emails as they were typed, phones in E.164, and buyer ids. */
export function readRow(
  line: string,
  isRow: boolean,
  heading: Heading | undefined,
  context: PhoneContext,
): string[] | Unread {
  const cells = invitingCells(line, false);
  const columns = heading ? columnsOf(line, heading.separator) : [];
  // A line of one entry below a table is no part of it.
  if (!heading || (columns.length === 1 && heading.width > 1)) return readLoose(cells, isRow, context);
  const under = (positions: number[]): string[] => positions.flatMap((at) => columns[at] ?? []);

  // In a row that does not fit the heading, or with no column for emails, an email may stand anywhere.
  const isAligned = heading.emails.length > 0 && columns.length === heading.width;
  const meant = under(heading.emails);
  const addressed = (isAligned ? meant : cells).filter(hasAddress);
  if (addressed.length > 0) return addressed;
  const stray = meant.find((cell) => /[\p{L}\d]/u.test(cell) && !mayBePhone(cell));
  if (stray) return notEmail(stray);

  const ids = new Set(under(heading.ids));
  const rest = cells.filter((cell) => !ids.has(cell));
  const read =
    heading.phones.length > 0
      ? firstPhone(under(heading.phones), context.countries)
      : readCells(rest, isRow, context);
  // The other columns are names and notes.
  return Array.isArray(read) ? [...ids, ...read.filter((entry) => entry.startsWith("+"))] : read;
}
