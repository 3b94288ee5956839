import { setImmediate } from "node:timers/promises";
import { isEmail } from "@/lib/base/email";
import { cellsOf, emailsIn, hasAddress } from "@/lib/sales/rules/list-cells";
import { isSurelyPhone, type PhoneContext } from "./invited-numbers";
import { readRow, type Unread } from "./invited-row";
import { type Heading, readHeading, rowsOf } from "./invited-table";

/** Reading a phone is slow, and the process has pages to serve. */
const ROWS_PER_TICK = 200;
const MAX_TITLE_ROWS = 10;
const MAX_QUOTE_LENGTH = 100;
/** A ruled line, such as "-----". */
const ONLY_MARKS = /^[^\p{L}\p{N}]*$/u;

export type ListContext = PhoneContext & {
  /** The lines of the list as it is stored, which keep their meaning. */
  stored: Set<string>;
  /** Whether an account has this email, although the shop would not take it anew. */
  isKnown: (email: string) => Promise<boolean>;
};

type Row = { row: number; text: string };

export type ListProblem = Row & Pick<Unread, "code">;

/** How many different entries of each kind were read. */
export type Tally = {
  emails: number;
  phones: number;
  ids: number;
  /** The first row that has only buyer ids. */
  firstId?: Row;
  /** The rows that have text and no entry, and the first of them. */
  skipped?: Row & { count: number };
};

function quote(index: number, text: string): Row {
  return { row: index + 1, text: text.slice(0, MAX_QUOTE_LENGTH) };
}

/** How many lines above the first heading are a sheet's title. A bare word above a single column may be a buyer id. */
function titleLength(lines: string[]): number {
  const top = lines.slice(0, MAX_TITLE_ROWS + 1);
  const headings = top.map(readHeading);
  const at = headings.findIndex(Boolean);
  const title = top.slice(0, Math.max(0, at)).flatMap(cellsOf);
  const invites = title.some((cell) => hasAddress(cell) || (isSurelyPhone(cell) && cell.includes("+")));
  return !invites && ((headings[at]?.width ?? 0) > 1 || title.some((cell) => /\s/.test(cell))) ? at : 0;
}

/** A list as it was typed or pasted, with one entry to a line, or else its first bad row. */
export async function readInvitedList(
  typed: string,
  context: ListContext,
): Promise<{ value: string; tally: Tally } | ListProblem> {
  const lines = rowsOf(typed);
  const isRow = lines.filter((line) => line.trim()).length > 1;
  const title = titleLength(lines);
  const entries: string[] = [];
  const [emails, phones, ids] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let heading: Heading | undefined;
  let firstId: Tally["firstId"];
  let skipped: Tally["skipped"];

  for (const [index, line] of lines.entries()) {
    if (index % ROWS_PER_TICK === 0) await setImmediate();
    const cells = cellsOf(line);
    const isStored = context.stored.has(line);
    const isBlank = cells.length === 0 || (!isStored && ONLY_MARKS.test(line));
    if (isBlank || line === heading?.line) continue;
    // Below one heading, a row with an empty cell could pass for another.
    const next = isStored || (heading && cells.length > 1) ? undefined : readHeading(line);
    heading = next ?? heading;
    if (next) continue;

    const read = isStored ? [line] : index < title ? [] : readRow(line, isRow, heading, context);
    if (!Array.isArray(read)) return { code: read.code, ...quote(index, read.text) };
    let invitesShopper = false;
    for (const entry of read) {
      entries.push(entry);
      const own = emailsIn(entry);
      for (const email of own) {
        if (!isStored && !isEmail(email) && !(await context.isKnown(email)))
          return { code: "row-not-email", ...quote(index, entry) };
        emails.add(email);
      }
      const isPhone = /^\+\d+$/.test(entry);
      if (own.length === 0) (isPhone ? phones : ids).add(entry);
      invitesShopper ||= isPhone || own.length > 0;
    }
    if (read.length === 0)
      skipped = { ...(skipped ?? quote(index, cells.join(", "))), count: (skipped?.count ?? 0) + 1 };
    else if (!invitesShopper) firstId ??= quote(index, read.join(", "));
  }
  const tally = { emails: emails.size, phones: phones.size, ids: ids.size, firstId, skipped };
  // The rule refuses a list of no entries by quoting it.
  return { value: entries.join("\n") || typed, tally };
}
