import type { Rule } from "./rule";

export const verifiedEmail: Rule = {
  kind: "verifiedEmail",
  input: "switch",
  needsMail: true,
  readsContact: true,
  text: {
    en: {
      label: "Verified email",
      hint: "Admits only shoppers who have followed the link in their verification mail.",
      refusal: "This sale needs a verified email. You can verify yours on your account page.",
      badValue: "The value must be true.",
    },
    zh: {
      label: "已验证邮箱",
      hint: "仅限已点击验证邮件中链接的用户。",
      refusal: "本场需要已验证的邮箱，请到账户页完成验证。",
      badValue: "取值必须为 true。",
    },
  },
  compile: (value) =>
    value.trim().toLowerCase() === "true"
      ? { normal: "true", check: (facts) => facts.emailVerified }
      : { unreadable: value },
};
