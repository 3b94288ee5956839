import { expect, test } from "vitest";
import { allowList } from "@/lib/sales/rules/allow-list";
import { readInvitedPhones } from "./invited-phones";

const [CN, DE] = ["+8613800138000", "+4915123456789"];

const read = (typed: string, context = {}) =>
  readInvitedPhones(typed, { countries: ["CN"], smsIsOn: true, stored: new Set(), ...context });

const saved = async (typed: string, context = {}) =>
  allowList.compile((await read(typed, context)) as string).normal.split("\n");

test.each([
  "+86 138 0013 8000\n+49 151 23456789",
  "\ufeff138 0013 8000\r\n\r\n0049 (0)151 2345-6789\r\n",
  "＋８６ １３８ ００１３ ８０００，\u202a(+49) 151/23456789\u202c",
  "+86-138-0013-8000; tel:+4915123456789",
  'Ann\t138 0013 8000\t2027-01-01\n"Lee, Bo"\t+49 151 23456789\t+86 139 0013 9000',
  "张三 138 0013 8000\nBo <+49 151 23456789>",
  "Ann,Mobile,+86 10 6552 9988,+86 138 0013 8000\nBo,Mobile,'+4915123456789",
  "Phone\n13800138000\n004915123456789",
  "序号，姓名，手机号\n1，张三，138-0013-8000\n2，李四，\n3，王五，+4915123456789",
  'No.,Name,E-mail,Mobile number\n13900139000,"Lee, Ann",,8613800138000\n2,Bo,,"\'+4915123456789\t"',
  "Name\tPhone 1\tPhone 2\nLee, Ann\t\t13800138000\n+49 151 23456789",
])("%j is stored as two phones", async (typed) => {
  expect(await saved(typed)).toEqual([CN, DE]);
});

test.each([
  "Ann,ann@shop.example,+86 138 0013 8000\nBo,,+49 151 23456789",
  "Name,Email,Phone\nAnn,ann@shop.example,13800138000\nBo,,+49 151 23456789",
  "Ann <ann@shop.example> +8613800138000\n+49 151 23456789",
])("a row with an email and a phone invites only the email: %j", async (typed) => {
  expect(await saved(typed)).toEqual(["ann@shop.example", DE]);
});

test("so does a list of that one row", async () => {
  expect(await saved(`ann@shop.example,${CN}`)).toEqual(["ann@shop.example"]);
});

test("bare digits stay a buyer id, unless a heading says that they are a phone", async () => {
  const ids = ["007", "13800138000", "2024-000123", "U13900139000", "1234567890123456789"];
  expect(await saved(ids.join("\n"))).toEqual(ids.toSpliced(2, 0, CN));
  expect(await saved(`Buyer id\n${ids.join(",")}\n1234 5678`)).toEqual([...ids, "1234 5678"]);
  expect(await saved("buyer_id,name,phone\n13900139000,Ann,13800138000")).toEqual(["13900139000", CN]);
  expect(await saved(ids.join("\n"), { countries: [], smsIsOn: false })).toEqual(ids);
});

test("the lines of a stored list keep their meaning when another is added", async () => {
  const stored = ["Phone", "13800138000", "1234 5678"];
  const typed = [...stored, "U7", "+49 151 23456789"].join("\n");
  expect(await saved(typed, { stored: new Set(stored) })).toEqual([...stored, "U7", DE]);
});

test.each([
  ["+86 138 0013 800", ["CN"], "phone-not-mobile"],
  ["+86 138", ["CN"], "phone-not-mobile"],
  ["010 6552 9988", ["CN"], "phone-not-mobile"],
  ["138 0013 8000 139 0013 9000", ["CN"], "phone-not-mobile"],
  ["138 0013 8000", [], "phone-needs-country"],
  ["151 2345 6789", ["CN", "DE"], "phone-needs-country"],
  ["15123456789", ["CN", "DE"], "phone-or-id"],
  ["13800138000", [], "phone-or-id"],
])("%s in a shop for %j is refused by its row, as %s", async (text, countries, code) => {
  expect(await read(`${DE}\r\n\r\nAnn\t${text}`, { countries })).toEqual({ code, row: 3, text });
});

test("under a heading for phones, what a spreadsheet made of one is refused", async () => {
  expect(await read("Phone\n1.38001E+10")).toEqual({ code: "phone-not-mobile", row: 2, text: "1.38001E+10" });
});
