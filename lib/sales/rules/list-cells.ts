import { listEntries } from "./rule";

// How a list of invited buyers falls into cells, whether it was typed or pasted from a spreadsheet.

export const AT = /[@＠]/;
/** Byte order marks, and the direction marks that come along with text copied from a chat or a contact card. */
export const INVISIBLE = /\p{Cf}/gu;
export const ID_COLUMN = /^(?:(?:buyer|customer|user)?[ _]?id|(?:买家|用户)(?:编号|id))$/i;
const EMAIL_COLUMN =
  /^(?:(?:buyer|customer|user)?[ _]?e-?mails?(?:[ _]address(?:es)?)?|(?:电子)?(?:邮箱|邮件)(?:地址)?)$/i;

function isColumnName(cell: string): boolean {
  return ID_COLUMN.test(cell) || EMAIL_COLUMN.test(cell);
}

export function cellsOf(line: string): string[] {
  return listEntries(line)
    .map((cell) => cell.replace(/^["\s]+|(?<!["\s])["\s]+$/g, ""))
    .filter(Boolean);
}

export function isHeading(line: string): boolean {
  return !AT.test(line) && cellsOf(line).some(isColumnName);
}

/** In a row of a table, the columns beside an email are names and numbers, not buyer ids. */
export function invitingCells(line: string, isRow: boolean): string[] {
  const cells = cellsOf(line).filter((cell) => !isColumnName(cell));
  const withEmail = cells.filter((cell) => AT.test(cell));
  return isRow && withEmail.length > 0 ? withEmail : cells;
}
