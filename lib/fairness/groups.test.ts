import { expect, test } from "vitest";
import type { Address } from "@/lib/base/address";
import { type AccountFacts, signsOf } from "./account-signs";
import { Buildings } from "./buildings";
import { explainGroups, groupAccounts } from "./groups";
import { rareDomainOf } from "./mail-domains";
import { type SharedSign, SIGN_KINDS, type SignKind, Signs } from "./signs";

const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const sign = (kind: SignKind, ...userIds: (number | number[])[]): SharedSign => ({
  kind,
  userIds: userIds.flat(),
});
const strong = (userIds: number[], loose = 0) => ({ strong: true, userIds, loose });
const weak = (userIds: number[]) => ({ strong: false, userIds, loose: 0 });

test("strong signs chain into one group, which gives its reasons with counts", () => {
  const shared = [
    sign("browser", 3, 4),
    sign("payer", 1, 2),
    sign("phone", 2, 3),
    sign("payer", 4, 5, 1),
    sign("network", 1, 9),
  ];
  const groups = groupAccounts(shared);
  expect(groups).toEqual([strong(range(1, 5))]);
  const [explained] = explainGroups(groups, shared);
  expect(explained?.reasons).toEqual([
    { kind: "payer", accounts: 4, values: 2 },
    { kind: "phone", accounts: 2, values: 1 },
    { kind: "browser", accounts: 2, values: 1 },
  ]);
  expect(explained?.kindsOf.get(3)).toEqual(new Set(["browser", "phone"]));
});

test("a campus, a carrier and a block of flats are chained neither to a reseller nor to each other", () => {
  const [reseller, campus, flats] = [range(1, 20), range(101, 200), range(301, 310)];
  const groups = groupAccounts([
    sign("payer", reseller),
    sign("domain", campus),
    sign("network", campus, 1, 2, 3),
    sign("building", reseller, flats),
    sign("network", 4, 101, 301, 401, 402),
  ]);
  expect(groups).toEqual([weak([...campus]), strong(reseller), weak(flats), weak([401, 402])]);
});

test("a reseller's own domain joins their cards, and brings in the rest as loose members", () => {
  const cards = [sign("payer", 3, 4, 5), sign("payer", 6, 7, 8)];
  expect(groupAccounts([...cards, sign("domain", range(1, 8))])).toEqual([strong([...range(3, 8), 1, 2], 2)]);
});

test("couples in one building stay apart", () => {
  const groups = groupAccounts([sign("payer", 1, 2), sign("payer", 3, 4), sign("building", range(1, 5))]);
  expect(groups).toEqual([strong([1, 2]), strong([3, 4])]);
});

test("a chain of 50,000 accounts is one group", () => {
  const groups = groupAccounts(range(1, 49_999).map((id) => sign("browser", id + 1, id)));
  expect(groups.map(({ userIds }) => userIds.length)).toEqual([50_000]);
});

function kindsShared(...accounts: Partial<AccountFacts>[]) {
  const [signs, buildings] = [new Signs(), new Buildings()];
  for (const [index, facts] of accounts.entries())
    for (const [kind, value] of signsOf(
      { email: null, phone: null, addresses: [], recorded: [], ...facts },
      buildings,
    ))
      signs.add(index + 1, kind, value);
  return SIGN_KINDS.filter((kind) => signs.shared(kind).length > 0);
}

const at = (street: string, recipient: string, phone = "000000"): { addresses: Address[] } => ({
  addresses: [{ street, recipient, phone, country: "GB", region: "", city: "Leeds", postcode: "LS1 4AB" }],
});

test("signs see through the ways of writing", () => {
  const home = at("Flat 1, 12 Harbour Road", "Ann Lee", "07700 900123");
  expect(kindsShared(home, at("12 Harbor Rd, Apt 7", "Bo Hart"))).toEqual(["building"]);
  expect(kindsShared(home, at("12 HARBOUR RD #9", "Lee, Ann"))).toEqual(["recipient", "building"]);
  for (const phone of ["+44 (0)7700 900123", "0044 7700-900123", "447700900123", "(07700) 900 123"])
    expect(kindsShared(home, at("3 Mill Lane", "Ann Lee", phone)), phone).toEqual(["phone"]);
  expect(kindsShared(home, { phone: "+447700900123" })).toEqual(["phone"]);
  expect(kindsShared({ email: "a.b@gmail.com" }, { email: "ab+2@googlemail.com" })).toEqual(["mailbox"]);
  expect(kindsShared({ email: "a.b@firm.example" }, { email: "ab@x.firm.example" })).toEqual(["domain"]);
});

test("a made-up phone is no sign, and no account shares with itself", () => {
  expect(kindsShared(at("1 Mill Lane", "A B", "0111111111"), at("2 Mill Lane", "A B", "0111111111"))).toEqual(
    [],
  );
  const { addresses } = at("1 Mill Lane", "Ann Lee", "07700 900123");
  expect(kindsShared({ addresses: [...addresses, ...addresses], phone: "+447700900123" })).toEqual([]);
});

test.each([
  ["a@yahoo.co.uk", ""],
  ["a@vip.qq.com", ""],
  ["a@yahoo.shop", "yahoo.shop"],
  ["a.b@mail.kicks.co.uk", "kicks.co.uk"],
  ["a@cs.uni.edu", "uni.edu"],
])("the rare domain of %s is '%s'", (email, domain) => {
  expect(rareDomainOf(email)).toBe(domain);
});
