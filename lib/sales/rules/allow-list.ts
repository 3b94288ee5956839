import { normalizeEmail } from "@/lib/base/email";
import { AT, INVISIBLE, invitingCells, isHeading } from "./list-cells";
import type { Rule } from "./rule";

const EMAIL = /^[^\s@,;]+@[^\s@,;]+\.[^\s@,;]+$/;
/** Nearly every line of a stored list, which then needs no taking apart. */
const PLAIN = /^(?:[a-z\d._+-]{1,64}@[a-z\d.-]{1,160}\.[a-z]{2,24}|\+?\d{1,20})$/;
/** A phone is listed in E.164. The console's form puts it so: see invited-phones.ts. */
const PHONE_LINE = /^\+\d{7,15}$/m;
const DECORATED = /[\s<>"]/;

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
      hint: "One email, mobile number or stock API buyer id per line. Rows pasted from a spreadsheet work. A row with both an email and a number invites only the email, so that nobody gets two shares. Bare digits count both as a buyer id and as a local number, unless their column is headed “Phone” or “Buyer id”. Unless the sale also needs a verified email, anyone can register under an invited address that has no account yet.",
      refusal: "This sale is for invited shoppers, and your email or phone is not on its list.",
      badValue:
        "Each row needs a whole email address, a mobile number or a buyer id. A heading alone invites nobody.",
    },
    zh: {
      label: "受邀买家",
      hint: "每行一个邮箱、手机号或库存 API 的买家编号。可直接粘贴表格中的行。同一行既有邮箱又有手机号时只邀请邮箱，以免一人买到两份。纯数字既算买家编号，也算本地手机号，除非该列表头为“手机号”或“买家编号”。若本场不要求已验证邮箱，任何人都能用尚未注册的受邀邮箱注册。",
      refusal: "本场仅限受邀用户，您的邮箱或手机号不在名单中。",
      badValue: "每行须有完整的邮箱、手机号或买家编号，只有表头则无人受邀。",
    },
  },
  barsAllShoppers: (value, { smsIsOn }) => !AT.test(value) && !(smsIsOn && PHONE_LINE.test(value)),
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
      if (PLAIN.test(line)) {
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
      check: ({ email, phone, apiBuyer }) =>
        apiBuyer === undefined
          ? Boolean((email && (stored.has(email) || emails.has(email))) || (phone && stored.has(phone)))
          : stored.has(apiBuyer),
    };
  },
};
