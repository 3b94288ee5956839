import { type Rule, whenOn } from "./rule";

export const verifiedPhone: Rule = {
  kind: "verifiedPhone",
  input: "switch",
  needs: "sms",
  readsContact: true,
  text: {
    en: {
      label: "Verified phone",
      hint: "Admits only shoppers who have proved a mobile number by a texted code. A number belongs to one account.",
      refusal: "This sale needs a verified phone. You can add yours on your account page.",
      badValue: "The value must be true.",
    },
    zh: {
      label: "已验证手机号",
      hint: "仅限已通过短信验证码验证手机号的用户。一个手机号只能属于一个账户。",
      refusal: "本场需要已验证的手机号，请到账户页添加。",
      badValue: "取值必须为 true。",
    },
  },
  compile: whenOn(({ phone }) => (phone === undefined ? undefined : phone !== null)),
};
