import { normalizeEmail } from "@/lib/base/email";
import { listEntries, type Rule } from "./rule";

const EMAIL = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;

export const allowList: Rule = {
  kind: "allowList",
  input: "lines",
  text: {
    en: {
      label: "Invited buyers",
      hint: "One email, or one stock API buyer id, per line. Add the verified email rule, or anyone can register under an invited address.",
      refusal: "This sale is for invited shoppers, and your email is not on its list.",
      badValue: "That is not an email address.",
    },
    zh: {
      label: "受邀买家",
      hint: "每行一个邮箱或库存 API 的买家编号。请同时启用“已验证邮箱”，否则任何人都能用受邀邮箱注册。",
      refusal: "本场仅限受邀用户，您的邮箱不在名单中。",
      badValue: "这不是有效的邮箱地址。",
    },
  },
  compile(value) {
    const emails = new Set<string>();
    const apiBuyers = new Set<string>();
    for (const cell of listEntries(value)) {
      const entry = cell.replace(/^"(.*)"$/, "$1");
      apiBuyers.add(entry);
      // Mail programs and spreadsheets put names, brackets and quotes around an address.
      for (const word of normalizeEmail(entry).split(/[\s<>"]|mailto:/)) {
        if (!word.includes("@")) continue;
        if (word.length > 254 || !EMAIL.test(word)) return { unreadable: entry };
        emails.add(word);
      }
    }
    return ({ email, apiBuyer }) =>
      apiBuyer === undefined ? emails.has(email ?? "") : apiBuyers.has(apiBuyer);
  },
};
