import { cellsOf, EMAIL_COLUMN, hasAddress, ID_COLUMN, INVISIBLE } from "@/lib/sales/rules/list-cells";
import { mayBePhone } from "./invited-numbers";

// The rows, heading and columns of a list of invited buyers that was pasted from a spreadsheet.

const SEPARATOR = /[,;，；、]/;
const PHONE_COLUMN =
  /^(?:(?:(?:buyer|customer|user|contact|account|billing|shipping)[ _]?)?(?:(?:mobile|cell|tele)?[ _]?phones?|mobiles?|cell|tel\.?|sms)(?:[ _]?(?:numbers?|no\.?|#))?(?:[ _]?\d)?|(?:联系|移动|账户|用户|买家)?(?:手机|电话)(?:号码?)?\d?)$/i;
const QUOTED_CELL = /(?<=^|[,;\t])"(?:[^"]|""){0,2000}"(?=[,;\t]|$)/gm;

/** The positions of a table's columns. */
export type Heading = {
  line: string;
  separator: string;
  width: number;
  emails: number[];
  phones: number[];
  ids: number[];
};

/** A line break in a quoted cell, such as a postal address, begins no row. */
export function rowsOf(typed: string): string[] {
  return typed
    .replace(INVISIBLE, "")
    .replace(QUOTED_CELL, (cell) => cell.replace(/[\r\n]+/g, " "))
    .split(/\r\n?|\n/);
}

/** The cells of each column. An empty column is kept, so that the others stay under their headings. */
export function columnsOf(line: string, separator: string): string[][] {
  return line
    .replace(/"[^"]*"/g, (quoted) => quoted.replaceAll(separator, " "))
    .split(separator)
    .map(cellsOf);
}

export function readHeading(line: string): Heading | undefined {
  const cells = cellsOf(line);
  const isNamed = cells.some((cell) =>
    [EMAIL_COLUMN, PHONE_COLUMN, ID_COLUMN].some((name) => name.test(cell)),
  );
  // A contacts app writes "Mobile" beside a number.
  if (!isNamed || cells.some((cell) => hasAddress(cell) || mayBePhone(cell))) return undefined;
  const separator = line.includes("\t") ? "\t" : (SEPARATOR.exec(line)?.[0] ?? "\t");
  const names = columnsOf(line, separator);
  const positions = (name: RegExp): number[] => names.flatMap(([own = ""], at) => (name.test(own) ? at : []));
  return {
    line,
    separator,
    width: names.length,
    emails: positions(EMAIL_COLUMN),
    phones: positions(PHONE_COLUMN),
    ids: positions(ID_COLUMN),
  };
}
