import { normalizeEmail } from "@/lib/base/email";
import { listEntries, type Rule } from "./rule";

const EMAIL = /^[^\s@,;]+@[^\s@,;]+\.[^\s@,;]+$/;
/** Nearly every line of a stored list, which then needs no taking apart. */
const PLAIN_EMAIL = /^[a-z\d._+-]{1,64}@[a-z\d.-]{1,160}\.[a-z]{2,24}$/;
const DECORATED = /[\s<>"]/;
/** Byte order marks, and the direction marks that come along with text copied from a chat or a contact card. */
const INVISIBLE = /\p{Cf}/gu;
const AT = /[@＠]/;
const COLUMN_NAME =
  /^(?:(?:buyer|customer|user)?[ _]?(?:e-?mails?(?:[ _]address(?:es)?)?|id)|(?:电子)?(?:邮箱|邮件)(?:地址)?|(?:买家|用户)(?:编号|id))$/i;

function cellsOf(line: string): string[] {
  return listEntries(line)
    .map((cell) => cell.replace(/^["\s]+|(?<!["\s])["\s]+$/g, ""))
    .filter(Boolean);
}

function isHeading(line: string): boolean {
  return !AT.test(line) && cellsOf(line).some((cell) => COLUMN_NAME.test(cell));
}

/** In a row of a table, the columns beside an email are names and numbers, not buyer ids. */
function invitingCells(line: string, isRow: boolean): string[] {
  const cells = cellsOf(line).filter((cell) => !COLUMN_NAME.test(cell));
  const withEmail = cells.filter((cell) => AT.test(cell));
  return isRow && withEmail.length > 0 ? withEmail : cells;
}

/** Mail programs and spreadsheets put names, brackets, quotes and full stops around an address. */
function emailsIn(cell: string): string[] {
  return normalizeEmail(cell)
    .split(/[\s<>()[\]|:"“”]/)
    .filter((word) => word.includes("@"))
    .map((word) => word.replace(/^['‘]|['’.。]$/g, ""));
}

export const allowList: Rule = {
  kind: "allowList",
  input: "lines",
  readsContact: true,
  text: {
    en: {
      label: "Invited buyers",
      hint: "One email, or one stock API buyer id, per line. Rows pasted from a spreadsheet work. Unless the sale also needs a verified email, anyone can register under an invited address that has no account yet.",
      refusal: "This sale is for invited shoppers, and your email is not on its list.",
      badValue: "Each row needs a whole email address or a buyer id. A heading alone invites nobody.",
    },
    zh: {
      label: "受邀买家",
      hint: "每行一个邮箱或库存 API 的买家编号。可直接粘贴表格中的行。若本场不要求已验证邮箱，任何人都能用尚未注册的受邀邮箱注册。",
      refusal: "本场仅限受邀用户，您的邮箱不在名单中。",
      badValue: "每行须有完整的邮箱或买家编号，只有表头则无人受邀。",
    },
  },
  barsAllShoppers: (value) => !AT.test(value),
  compile(value) {
    const stored = new Set<string>();
    /** Those of entries that are spelt another way. */
    const emails = new Set<string>();
    const lines = value
      .replace(INVISIBLE, "")
      .trim()
      .split(/[\r\n]+/);
    const [first = ""] = lines;
    const headed = isHeading(first);
    for (const line of lines.slice(Number(headed))) {
      if (PLAIN_EMAIL.test(line)) {
        stored.add(line);
        continue;
      }
      for (const cell of invitingCells(line, lines.length > 1)) {
        const own = emailsIn(cell);
        if (own.some((email) => email.length > 254 || !EMAIL.test(email))) return { unreadable: cell };
        // A single word stays as it was typed, because a stock API buyer's id must match exactly.
        for (const entry of own.length > 0 && DECORATED.test(cell) ? own : [cell]) stored.add(entry);
        for (const email of own) emails.add(email);
      }
    }
    if (headed && stored.size === 0) return { unreadable: first };
    return {
      normal: [...stored].join("\n"),
      check: ({ email = "", apiBuyer }) =>
        apiBuyer === undefined ? stored.has(email) || emails.has(email) : stored.has(apiBuyer),
    };
  },
};
