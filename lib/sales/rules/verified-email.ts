import { type Rule, whenOn } from "./rule";

export const verifiedEmail: Rule = {
  kind: "verifiedEmail",
  input: "switch",
  needs: "mail",
  readsContact: true,
  text: {
    en: {
      label: "Verified email",
      hint: "Admits only shoppers who have proved their email: by a mailed code or link, or through an OpenID provider that has checked it. A shopper with only a phone must add an email first.",
      refusal: "This sale needs a verified email. You can add or verify yours on your account page.",
      badValue: "The value must be true.",
    },
    zh: {
      label: "已验证邮箱",
      hint: "仅限已验证邮箱的用户：通过邮件中的验证码或链接，或经已核实该邮箱的 OpenID 服务登录。只有手机号的用户须先添加邮箱。",
      refusal: "本场需要已验证的邮箱，请到账户页添加或验证邮箱。",
      badValue: "取值必须为 true。",
    },
  },
  compile: whenOn((facts) => facts.emailVerified),
};
