import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, beforeAll, expect, test } from "vitest";
import { makeAdmin } from "@/e2e/support/accounts";
import { saveAddress } from "@/lib/accounts/profile";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { RULES } from "@/lib/sales/rules/registry";
import type { RuleConfig } from "@/lib/sales/rules/rule";
import { readSale } from "@/lib/sales/sale-store";
import { checkOut } from "./support/paying";
import { filledForm, makeGoods, openedForm, saleConsole } from "./support/sale-console";
import { makeSale, seenBy } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, makeShopper, makeShoppers, me, post, type TestShopper } from "./support/shoppers";

const DAY_MS = 86_400_000;
const MUNICH = {
  recipient: "A shopper",
  phone: "+49 89 000000",
  country: "DE",
  region: "Bayern",
  city: "München",
  street: "1 Sample Street",
  postcode: "80331",
};

const mailServer = createServer((socket) => socket.destroy());

let shop: Shop;
let admin: TestShopper;
let desk: ReturnType<typeof saleConsole>;
let goodsId: number;

const revise = ({ id }: TestShopper, data: object) =>
  reviseAccount(id, (tx) => tx.user.updateMany({ where: { id }, data }));
const publish = async (...rules: RuleConfig[]) => desk.publish(await filledForm(goodsId, 10, { rules }));

beforeAll(async () => {
  // The rule for verified emails is offered only by a shop that has a mail server.
  await once(mailServer.listen(0, "127.0.0.1"), "listening");
  shop = await startShop({ env: { SMTP_URL: `smtp://127.0.0.1:${mailServer.address().port}` } });
  admin = await makeAdmin();
  desk = saleConsole(shop, admin);
  goodsId = (await makeGoods([-1])).id;
});
afterAll(() => shop.stop().then(() => mailServer.close()));

const CASES = [
  { kind: "city", value: "Berlin，munchen", qualify: (shopper) => saveAddress(shopper, MUNICH) },
  { kind: "country", value: "France\nGermany", qualify: (shopper) => saveAddress(shopper, MUNICH) },
  {
    kind: "accountAge",
    value: "30",
    qualify: (shopper) => revise(shopper, { registeredAt: new Date(Date.now() - 31 * DAY_MS) }),
  },
  {
    kind: "allowList",
    value: "Guest@shop.example",
    qualify: (shopper) => revise(shopper, { email: "guest@shop.example" }),
  },
  { kind: "verifiedEmail", value: "true", qualify: (shopper) => revise(shopper, { emailVerified: true }) },
];

test.each(CASES)(
  "$kind is judged by the account, whatever the request claims",
  async ({ kind, value, qualify }) => {
    const shopper = await makeShopper();
    await revise(shopper, { emailVerified: false, registeredAt: new Date(Date.now() - 29 * DAY_MS) });
    const { saleId, itemId } = await publish({ kind, value });
    const claims = {
      ...MUNICH,
      cityId: "Berlin",
      email: "guest@shop.example",
      emailVerified: true,
      registeredAt: 0,
    };
    const body = { saleId, itemId, quantity: 1, ...claims, address: MUNICH, activityAccessContext: claims };
    expect(
      await post(`${shop.url(1)}/api/seckill`, shopper, body, { "idempotency-key": randomUUID() }),
    ).toMatchObject({ status: 403, code: "NOT_ELIGIBLE", rule: kind });
    expect((await me(shop.url(1), shopper, saleId)).failedRule).toBe(kind);

    await qualify(shopper);
    expect((await me(shop.url(1), shopper, saleId)).failedRule).toBeNull();
    expect((await buy(shop.url(1), shopper, { saleId, itemId })).code).toBe("OK");
  },
);

test("every rule of the registry is in the form", async () => {
  const page = await (
    await fetch(`${shop.url()}/zh/admin/sales/new`, { headers: { cookie: admin.cookie } })
  ).text();
  for (const { text } of RULES) expect(page).toContain(`${text.zh.label}</label>`);
});

test("all rules must pass, and the order ships only to an address that does", async () => {
  const sale = await publish({ kind: "country", value: "DE" }, { kind: "city", value: "München" });
  const shopper = await makeShopper();
  await saveAddress(shopper, { ...MUNICH, city: "Bonn" });
  expect((await buy(shop.url(), shopper, sale)).rule).toBe("city");
  await saveAddress(shopper, MUNICH);
  const won = { id: (await buy(shop.url(), shopper, sale)).order.id, shopper };
  await saveAddress(shopper, { ...MUNICH, city: "Bonn" });
  expect(await checkOut(shop.url(), won, "manual")).toMatchObject({ code: "NOT_ELIGIBLE", rule: "city" });
  expect((await checkOut(shop.url(), won, "manual", { address: MUNICH })).order.address).toEqual(MUNICH);
});

test("a shopper without an address cannot pass a rule about it", async () => {
  const shopper = await makeShopper();
  await reviseAccount(shopper.id, (tx) => tx.address.deleteMany({ where: { userId: shopper.id } }));
  expect((await buy(shop.url(), shopper, await publish({ kind: "country", value: "CN" }))).rule).toBe(
    "country",
  );
});

test("before the start a shopper learns the reason, by the account's age at the start", async () => {
  const shopper = await makeShopper();
  const failedRule = async (value: string) => {
    const times = { startTime: Date.now() + 3 * DAY_MS, endTime: Date.now() + 4 * DAY_MS };
    const sale = await makeSale(shop, { ...times, rules: [{ kind: "accountAge", value }] });
    return (await me(shop.url(), shopper, sale.id)).failedRule;
  };
  expect([await failedRule("2"), await failedRule("4")]).toEqual([null, "accountAge"]);
});

test("an allow-list of 100,000 pasted rows admits its last row, names a bad one, and can be lifted", async () => {
  const [invited, outsider] = await makeShoppers(2);
  const rows = Array.from(
    { length: 99_999 },
    (_, row) => `${row}\t"Guest, No. ${row}"\tGuest ${row} <guest.${row}@mail.example>`,
  );
  const list = (last: string) => ({
    kind: "allowList",
    value: ["\ufeffid\tname\temail", ...rows, last].join("\r\n"),
  });
  expect(
    (await desk.save(await filledForm(goodsId, 10, { rules: [list("guest@mail")] }))).problems,
  ).toMatchObject({
    "rule.allowList": { code: "BAD_RULE", unreadable: "guest@mail" },
  });

  const sale = await publish(list(`0\tLast\t${invited.email.toUpperCase()}`));
  expect((await buy(shop.url(1), invited, sale)).code).toBe("OK");
  expect((await buy(shop.url(1), outsider, sale)).rule).toBe("allowList");

  await desk.save({ ...(await openedForm(sale.id)), rules: [] });
  await seenBy(shop, await readSale(sale.id));
  expect((await buy(shop.url(1), outsider, sale)).code).toBe("OK");
});
