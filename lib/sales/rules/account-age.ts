import { plainText } from "@/lib/base/typed-number";
import type { Rule } from "./rule";

const DAY_MS = 24 * 3600 * 1000;

export const accountAge: Rule = {
  kind: "accountAge",
  input: "line",
  text: {
    en: {
      label: "Minimum account age, in days",
      hint: "Keeps out accounts that were made just for this sale.",
      refusal: "Your account is too new for this sale.",
      badValue: "Enter a whole number of days, up to 9999.",
    },
    zh: {
      label: "最短注册天数",
      hint: "挡住专为本场注册的账户。",
      refusal: "账户注册时间太短，暂不能参加本场。",
      badValue: "请输入不超过 9999 的整数天数。",
    },
  },
  compile(value) {
    const days = /^(\d{1,4})\s*(?:days?|天)?$/i.exec(plainText(value))?.[1];
    if (!days) return { unreadable: value };
    return {
      normal: String(Number(days)),
      check: ({ registeredAt }, now) =>
        registeredAt === undefined ? undefined : now - registeredAt >= Number(days) * DAY_MS,
    };
  },
};
