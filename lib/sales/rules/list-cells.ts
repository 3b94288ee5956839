import { normalizeEmail } from "@/lib/base/email";
import { listEntries } from "./rule";

// How a list of invited buyers falls into cells, whether it was typed or pasted from a spreadsheet.

export const AT = /[@＠]/;
/** Byte order marks, and the direction marks that come along with text copied from a chat or a contact card. */
export const INVISIBLE = /\p{Cf}/gu;
export const ID_COLUMN = /^(?:(?:buyer|customer|user)?[ _]?id|(?:买家|用户)(?:编号|id))$/i;
export const EMAIL_COLUMN =
  /^(?:(?:buyer|customer|user)?[ _]?e-?mails?(?:[ _]address(?:es)?)?|(?:电子)?(?:邮箱|邮件)(?:地址)?)$/i;
/** "@anna", or a link to a profile. Not "bo @shop.example", which is an email with a slip. */
const HANDLE = /(?<=^|[/("'|])[@＠]\S*|(?<=\s)[@＠]\w+(?![\w.-])/g;

/** Whether a cell holds something that is meant as an email, sound or not. */
export function hasAddress(cell: string): boolean {
  return AT.test(cell) && AT.test(cell.replace(HANDLE, ""));
}

/** In their normal form. Mail programs and spreadsheets put names, brackets, quotes and full stops around an address. */
export function emailsIn(cell: string): string[] {
  return (hasAddress(cell) ? cell.replace(HANDLE, " ") : cell)
    .normalize("NFKC")
    .split(/[\s<>()[\]|:"“”]/)
    .filter((word) => word.includes("@"))
    .map((word) => normalizeEmail(word.replace(/^['‘]|['’.。]$/g, "")));
}

function isColumnName(cell: string): boolean {
  return ID_COLUMN.test(cell) || EMAIL_COLUMN.test(cell);
}

export function cellsOf(line: string): string[] {
  return listEntries(line)
    .map((cell) => cell.replace(/^["\s]+|(?<!["\s])["\s]+$/g, ""))
    .filter(Boolean);
}

export function isHeading(line: string): boolean {
  const cells = cellsOf(line);
  return !cells.some(hasAddress) && cells.some(isColumnName);
}

/** In a row of a table, the columns beside an email are names and numbers, not buyer ids. */
export function invitingCells(line: string, isRow: boolean): string[] {
  const cells = cellsOf(line).filter((cell) => !isColumnName(cell));
  const withEmail = cells.filter(hasAddress);
  if (withEmail.length === 0) return cells;
  return isRow ? withEmail : cells.filter((cell) => hasAddress(cell) || !AT.test(cell));
}
