import { expect, test } from "vitest";
import { DEMO_ADDRESS } from "@/lib/demo/shoppers";
import {
  addressSchema,
  emailField,
  fieldProblems,
  nicknameField,
  optionalNicknameField,
  storedEmailField,
} from "./fields";

test.each([
  ["anna@müller.example", "anna@xn--mller-kva.example"],
  ["Anna@MU\u0308LLER.example", "anna@xn--mller-kva.example"],
  ["anna@xn--mller-kva.example", "anna@xn--mller-kva.example"],
  ["\u200banna@shop.example\u200b", "anna@shop.example"],
  ["\u200f anna@shop.example \u200f", "anna@shop.example"],
  ["tim.o’neil@shop.example", "tim.o'neil@shop.example"],
  ["ａｎｎａ＠shop。example", "anna@shop.example"],
  ["anna‐lena@shop.example", "anna-lena@shop.example"],
])("the email %j is %s", (typed, email) => expect(emailField.parse(typed)).toBe(email));

test.each(["anna..b@shop.example", ".anna@shop.example", "anna.@shop.example"])(
  "%s is given to no account, and finds one that has it",
  (email) => {
    expect(emailField.safeParse(email).error.issues[0].message).toBe("email");
    expect(storedEmailField.parse(email)).toBe(email);
  },
);

test.each([
  "anna@müller.example/x",
  "anna@müller.example:25",
  "anna@müller",
  "anna@mü ller.example",
  "änna@shop.example",
])("%s is no email", (typed) => expect(storedEmailField.safeParse(typed).success).toBe(false));

test.each(["\u3164", "\u2800 \u2800", "\u200d\ufe0f", "\uffa0\u115f"])(
  "the nickname %j is refused",
  (typed) => {
    for (const field of [nicknameField, optionalNicknameField])
      expect(field.safeParse(typed).error.issues[0].message).toBe("invisible");
  },
);

test("a nickname keeps the joiners that its emoji and its script need", () => {
  for (const name of ["👩\u200d🚀", "علی\u200cرضا"]) expect(nicknameField.parse(name)).toBe(name);
  expect(optionalNicknameField.parse(" ")).toBe("");
  expect(nicknameField.safeParse(" ").error.issues[0].message).toBe("required");
});

test.each([
  ["phone", "٠٥٠٠٠٠١١٢٢", "0500001122"],
  ["phone", "۰۹۱۲ ۰۰۰ ۱۱۲۲", "0912 000 1122"],
  ["phone", "０９０ー００００ー１１１１", "090-0000-1111"],
  ["phone", "090−0000−1111", "090-0000-1111"],
  ["postcode", "〒１００ー０００１", "100-0001"],
  ["postcode", "११०००१", "110001"],
  ["country", "USA", "US"],
  ["country", " de ", "DE"],
])("an address's %s %j is stored as %s", (field, typed, stored) => {
  expect(addressSchema.parse({ ...DEMO_ADDRESS, [field]: typed })[field]).toBe(stored);
});

const missing = (address: object) => {
  const { error } = addressSchema.safeParse({ ...DEMO_ADDRESS, region: "", postcode: "", ...address });
  return Object.entries(error ? fieldProblems(error) : {}).map(([field, { code }]) => `${field} ${code}`);
};

test.each([
  [{ country: "AU" }, ["region required", "postcode required"]],
  [
    { country: "Australia", recipient: undefined, region: undefined },
    ["recipient required", "region required", "postcode required"],
  ],
  [{ country: "DE", city: "\u3164" }, ["city required", "postcode required"]],
  [{ country: "CN", city: "杭州市" }, ["region required"]],
  [{ country: "CN", city: "上海市" }, []],
  [{ country: "HK" }, []],
  [{ country: "SG", city: "", postcode: "546080" }, []],
  [{ country: "Atlantis" }, ["country country"]],
])("an address with %j and no region or postcode is asked for %j", (address, fields) => {
  expect(missing(address)).toEqual(fields);
});
