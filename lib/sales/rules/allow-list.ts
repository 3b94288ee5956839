import { MAX_EMAIL_LENGTH } from "@/lib/base/email";
import { foldAliases } from "@/lib/base/mailbox";
import { AT, emailsIn, INVISIBLE, invitingCells, isHeading } from "./list-cells";
import type { BuyerFacts, Rule } from "./rule";

/** Looser than what the console's form takes, since a stored list that cannot be read would stop its sale. */
const EMAIL = /^[^\s@,;]+@[^\s@,;]+\.[^\s@,;]+$/;
/** Nearly every line of a stored list, which then needs no taking apart. */
const PLAIN = /^(?:[a-z\d._+-]{1,64}@[a-z\d.-]{1,160}\.[a-z]{2,24}|\+?\d{1,20})$/;
/** A phone is listed in E.164. The console's form puts it so: see invited-list.ts. */
const PHONE_LINE = /^\+\d{7,15}$/m;
const DECORATED = /[\s<>"]/;

export const allowList: Rule = {
  kind: "allowList",
  input: "lines",
  readsContact: true,
  text: {
    en: {
      label: "Invited buyers",
      hint: "One email, mobile number or stock API buyer id per line. Rows pasted from a spreadsheet work. A row with both an email and a number invites only the email, so that nobody gets two shares. Bare digits count both as a buyer id and as a local number, unless their column is headed “Phone” or “Buyer id”. In a shop that sends mail, an invited email counts once its owner has verified it. In any other, anyone can register under an invited address that has no account yet.",
      refusal:
        "This sale is for invited shoppers, and you have no verified email or phone that is on its list. If you were invited, verify yours on your account page.",
      badValue:
        "Each row needs a whole email address, a mobile number or a buyer id. A heading alone invites nobody.",
    },
    zh: {
      label: "受邀买家",
      hint: "每行一个邮箱、手机号或库存 API 的买家编号。可直接粘贴表格中的行。同一行既有邮箱又有手机号时只邀请邮箱，以免一人买到两份。纯数字既算买家编号，也算本地手机号，除非该列表头为“手机号”或“买家编号”。能发送邮件的店铺中，受邀邮箱须经本人验证才有效；否则任何人都能用尚未注册的受邀邮箱注册。",
      refusal: "本场仅限受邀用户，您没有在名单中且已验证的邮箱或手机号。若您已受邀，请到账户页完成验证。",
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
        if (own.some((email) => email.length > MAX_EMAIL_LENGTH || !EMAIL.test(email)))
          return { unreadable: cell };
        // A single word stays as it was typed, because a stock API buyer's id must match exactly.
        for (const entry of own.length > 0 && DECORATED.test(cell) ? own : [cell]) stored.add(entry);
        for (const email of own) emails.add(email);
      }
    }
    if (headed && stored.size === 0) return { unreadable: first };
    const mailboxes = new Set([...stored, ...emails].flatMap((email) => foldAliases(email) ?? []));
    const invitesEmail = ({ email, mailbox, owesProof }: BuyerFacts): boolean =>
      Boolean(email && (stored.has(email) || emails.has(email) || (mailbox && mailboxes.has(mailbox)))) &&
      !owesProof;
    return {
      normal: [...stored].join("\n"),
      check: (facts) =>
        facts.apiBuyer === undefined
          ? invitesEmail(facts) || Boolean(facts.phone && stored.has(facts.phone))
          : stored.has(facts.apiBuyer),
    };
  },
};
