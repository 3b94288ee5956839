import { expect, test } from "vitest";
import { allowList } from "@/lib/sales/rules/allow-list";
import { readInvitedList } from "./invited-list";

const [CN, DE] = ["+8613800138000", "+4915123456789"];

const read = (typed: string, context = {}) =>
  readInvitedList(typed, {
    countries: ["CN"],
    smsIsOn: true,
    stored: new Set(),
    isKnown: async () => false,
    ...context,
  });

const saved = async (typed: string, context = {}) =>
  allowList.compile((await read(typed, context)).value).normal.split("\n");

test.each([
  "+86 138 0013 8000\n+49 151 23456789",
  "\ufeff138 0013 8000\r\n\r\n0049 (0)151 2345-6789\r\n",
  "＋８６ １３８ ００１３ ８０００，\u202a(+49) 151/23456789\u202c",
  "+86-138-0013-8000; tel:+4915123456789",
  'Ann\t138 0013 8000\t2027-01-01\n"Lee, Bo"\t+49 151 23456789\t+86 139 0013 9000',
  "张三 138 0013 8000\nBo <+49 151 23456789>",
  "Ann,Mobile,+86 10 6552 9988,+86 138 0013 8000\nBo,Mobile,'+4915123456789",
  "١٣٨ ٠٠١٣ ٨٠٠٠\n＋４９ー１５１ー２３４５６７８９",
  "@ann,+86 138 0013 8000\n@bo,+49 151 23456789",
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

const PAIR = ["anna@shop.example", "bo@shop.example"];

test.each([
  "Anna\t@anna\tanna@shop.example\nBo\t@bo.lee\tbo@shop.example",
  "Name,Instagram,Email\nAnna,@anna,anna@shop.example\nBo,,bo@shop.example",
  "anna@shop.example,anna.example.com\nbo@shop.example,https://video.example/@bo",
  "Name;Email;Invited by\nAnna;anna@shop.example;cy@shop.example\nBo;bo@shop.example;meet @ 5",
  'Name,Address,Email\nAnna,"1 Example Road\r\nBerlin",anna@shop.example\nBo,"The ""Mill""",bo@shop.example',
  "anna@shop.example\n-----\nbo@shop.example",
  "Name,Email,Note\nAnna,anna@shop.example,\nBo,bo@shop.example\nCy,,@cy\nDi,,di.example\nEd,,via cy@shop.example",
  "Name,Email\nLee, Anna,anna@shop.example\nName,Email\nBo,bo@shop.example",
  "Guests of 2027-01-01 10:00\n\nName,Email\nAnna,anna@shop.example\n,\nBo,bo@shop.example",
])("%j invites two emails, and nothing of the other columns", async (typed) => {
  expect(await saved(typed)).toEqual(PAIR);
  expect((await read(typed)).tally).toMatchObject({ emails: 2, phones: 0, ids: 0 });
});

test.each([
  ["anna@shop.example\ncara.example.com", 2, "cara.example.com"],
  ["anna@shop.example, cara.example.com", 1, "cara.example.com"],
  ["Anna\tanna@shop.example\n\nCara\t@cara\tcara at example.com", 3, "cara at example.com"],
  ["Name,Email,Phone\nCara,cara,+86 138 0013 8000", 2, "cara"],
  ["anna@shop.example\n@cara", 2, "@cara"],
  ["anna@shop.example\ncara@example", 2, "cara@example"],
  ["anna@shop.example\ncara @example.com", 2, "cara @example.com"],
  ["anna@shop.example\nanna..b@shop.example", 2, "anna..b@shop.example"],
])("the bad row of %j is named", async (typed, row, text) => {
  expect(await read(typed)).toEqual({ code: "row-not-email", row, text });
});

test("what only looks bad is taken from a column of ids, from the stored list, or if an account has it", async () => {
  expect(await saved("Buyer id\ncara.lee")).toEqual(["cara.lee"]);
  expect(await saved("cara.lee\nbo@shop.example", { stored: new Set(["cara.lee"]) })).toEqual([
    "cara.lee",
    "bo@shop.example",
  ]);
  expect(await saved("anna..b@shop.example", { isKnown: async () => true })).toEqual([
    "anna..b@shop.example",
  ]);
});

test("the tally counts each entry once, and points to the rows that invite no shopper", async () => {
  const rows = [
    "Name,Email,Phone",
    "Anna,anna@shop.example,",
    "Anna,ANNA@shop.example,",
    "Cy,,",
    "Di,,",
    `Bo,,${DE}`,
    "U7",
  ];
  expect((await read(rows.join("\n"))).tally).toEqual({
    emails: 1,
    phones: 1,
    ids: 1,
    firstId: { row: 7, text: "U7" },
    skipped: { row: 4, text: "Cy", count: 2 },
  });
});
