import { normalizeEmail } from "@/lib/base/email";
import { listEntries, type Rule } from "./rule";

const EMAIL = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;
/** Byte order marks, and the direction marks that come along with text copied from a chat or a contact card. */
const INVISIBLE = /\p{Cf}/gu;
const AT = /[@＠]/;
const COLUMN_NAME =
  /^(?:(?:buyer|customer|user)?[ _]?(?:e-?mails?(?:[ _]address(?:es)?)?|id)|(?:电子)?(?:邮箱|邮件)(?:地址)?|(?:买家|用户)(?:编号|id))$/i;

function cellsOf(line: string): string[] {
  return listEntries(line).map((cell) => cell.replace(/^"(.*)"$/, "$1"));
}

function isHeading(line: string): boolean {
  return !AT.test(line) && cellsOf(line).some((cell) => COLUMN_NAME.test(cell));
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
    const emails = new Set<string>();
    const apiBuyers = new Set<string>();
    const lines = value
      .replace(INVISIBLE, "")
      .trim()
      .split(/[\r\n]+/);
    const [first = ""] = lines;
    const headed = isHeading(first);
    for (const line of lines.slice(Number(headed))) {
      const cells = cellsOf(line);
      const withEmail = cells.filter((cell) => AT.test(cell));
      // Beside an email, a spreadsheet's other columns are names and numbers, not buyer ids.
      for (const cell of lines.length > 1 && withEmail.length > 0 ? withEmail : cells) {
        apiBuyers.add(cell);
        for (const email of emailsIn(cell)) {
          if (email.length > 254 || !EMAIL.test(email)) return { unreadable: cell };
          emails.add(email);
        }
      }
    }
    if (headed && apiBuyers.size === 0) return { unreadable: first };
    return ({ email, apiBuyer }) =>
      apiBuyer === undefined ? emails.has(email ?? "") : apiBuyers.has(apiBuyer);
  },
};
