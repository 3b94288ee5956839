import { normalizeEmail } from "@/lib/base/email";
import { listEntries, type Rule } from "./rule";

const EMAIL = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;
/** Byte order marks, and the direction marks that come along with text copied from a chat or a contact card. */
const INVISIBLE = /\p{Cf}/gu;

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
      badValue: "That is not an email address.",
    },
    zh: {
      label: "受邀买家",
      hint: "每行一个邮箱或库存 API 的买家编号。可直接粘贴表格中的行。若本场不要求已验证邮箱，任何人都能用尚未注册的受邀邮箱注册。",
      refusal: "本场仅限受邀用户，您的邮箱不在名单中。",
      badValue: "这不是有效的邮箱地址。",
    },
  },
  compile(value) {
    const emails = new Set<string>();
    const apiBuyers = new Set<string>();
    const lines = value
      .replace(INVISIBLE, "")
      .trim()
      .split(/[\r\n]+/);
    for (const line of lines) {
      const cells = listEntries(line).map((cell) => cell.replace(/^"(.*)"$/, "$1"));
      const withEmail = cells.filter((cell) => /[@＠]/.test(cell));
      // Beside an email, a spreadsheet's other columns are names and numbers, not buyer ids.
      for (const cell of lines.length > 1 && withEmail.length > 0 ? withEmail : cells) {
        apiBuyers.add(cell);
        for (const email of emailsIn(cell)) {
          if (email.length > 254 || !EMAIL.test(email)) return { unreadable: cell };
          emails.add(email);
        }
      }
    }
    return ({ email, apiBuyer }) =>
      apiBuyer === undefined ? emails.has(email ?? "") : apiBuyers.has(apiBuyer);
  },
};
