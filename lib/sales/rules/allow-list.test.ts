import { expect, test } from "vitest";
import { allowList } from "./allow-list";
import type { BuyerFacts } from "./rule";

const admits = (list: string, facts: BuyerFacts) => allowList.compile(list).check(facts, 0);

test.each([
  "ann@shop.example\nbo@shop.example",
  "\ufeffann@shop.example\r\n\r\nbo@shop.example\r\n",
  "email\rANN@Shop.example \r\u00a0bo@shop.example",
  '"Lee, Ann" <ann@shop.example>; Bo (bo@shop.example)',
  'id,name,email\n1,"Lee, Ann","ann@shop.example"\n2,Bo,bo@shop.example',
  "Invited\n\nname\temail\nAnn\tann@shop.example\nBo\tmailto:bo@shop.example",
  "| Ann |ann@shop.example|\n| Bo |'bo@shop.example'|",
  "ａｎｎ＠ｓｈｏｐ．ｅｘａｍｐｌｅ，\u202abo@shop.example\u202c。",
  "ann@shop.example bo@shop.example.",
  "Ann,@ann,ann@shop.example\nBo (@bo) bo@shop.example,https://video.example/@bo",
])("%j invites ann and bo, and nobody else", (list) => {
  const invited = ["ann", "bo", "cy"].filter((name) => admits(list, { email: `${name}@shop.example` }));
  expect(invited).toEqual(["ann", "bo"]);
});

test("an apostrophe inside an address is part of it", () => {
  expect(admits("o'neil@shop.example", { email: "o'neil@shop.example" })).toBe(true);
  expect(admits("o'neil@shop.example", { email: "neil@shop.example" })).toBe(false);
});

test("a stored entry is read as an account's email is, and one with stray dots still invites", () => {
  const list = "anna@müller.example\ntim.o’neil@shop.example\nanna..b@shop.example";
  for (const email of ["anna@xn--mller-kva.example", "tim.o'neil@shop.example", "anna..b@shop.example"])
    expect(admits(list, { email }), email).toBe(true);
});

test("the columns beside an email are not stock API buyers", () => {
  const list = "1,Ann,ann@shop.example\nU7\nU8,U9";
  const buyers = ["1", "Ann", "ann@shop.example", "U7", "u7", "U9"];
  expect(buyers.filter((apiBuyer) => admits(list, { apiBuyer }))).toEqual(["ann@shop.example", "U7", "U9"]);
  expect(admits("U7,ann@shop.example", { apiBuyer: "U7" })).toBe(true);
});

test.each(["bo@shop", "bo@@shop.example", "bo @shop.example"])("%s is refused by name", (entry) => {
  expect(allowList.compile(`ann@shop.example\n${entry}`)).toEqual({ unreadable: entry });
});

test.each(["email", "id,name,email", '"Name"\t"E-mail Address"', "buyer_id", "姓名，邮箱"])(
  "the heading %j is refused alone, and is no buyer above rows",
  (heading) => {
    expect(allowList.compile(`\ufeff${heading}\r\n,,\r\n`)).toEqual({ unreadable: heading });
    const buyers = ["email", "id", "Name", "buyer_id", "邮箱", "U7"];
    expect(buyers.filter((apiBuyer) => admits(`${heading}\nU7`, { apiBuyer }))).toEqual(["U7"]);
  },
);

test("a phone is invited only in E.164, and digits stay a buyer id", () => {
  const list = "+8613800138000\n8613900139000\n13700137000\nPhone";
  const phones = ["+8613800138000", "+8613900139000", "+8613700137000", null];
  expect(phones.filter((phone) => admits(list, { email: null, phone }))).toEqual(["+8613800138000"]);
  const buyers = ["13800138000", "8613900139000", "13700137000", "+8613700137000", "Phone"];
  expect(buyers.filter((apiBuyer) => admits(list, { apiBuyer }))).toEqual([
    "8613900139000",
    "13700137000",
    "Phone",
  ]);
});

test("a list of phones bars all shoppers only in a shop that sends no texts", () => {
  const bars = (smsIsOn: boolean, list = "U7\n+8613800138000") =>
    allowList.barsAllShoppers(list, { smsIsOn });
  expect([bars(true), bars(false), bars(true, "13800138000")]).toEqual([false, true, true]);
});
