import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { saveAddress } from "@/lib/accounts/profile";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import type { Address } from "@/lib/base/address";
import { removeEntries } from "@/lib/line/remove-entries";
import { markPaid } from "@/lib/payments/pay-in-full";
import { join, leave } from "./support/line";
import {
  cancelOrder,
  changeSettings,
  checkOut,
  endHolds,
  expectCleanAudit,
  orderOf,
  reaches,
  statusOf,
  type Won,
  win,
  winMany,
} from "./support/paying";
import { makeSale, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, countCodes, makeShopper, makeShoppers, post } from "./support/shoppers";

let shop: Shop;
beforeAll(async () => {
  shop = await startShop({ env: { BUYER_RATE_LIMIT: "100" } });
  await changeSettings({ paymentInstructions: "IBAN DE00", pickupPlace: "At the counter" });
  await Promise.all(shop.urls.map(async (url) => checkOutWhenOffered(url)));
});
afterAll(() => shop.stop());

async function checkOutWhenOffered(url: string) {
  const won = await win(shop, await makeSale(shop));
  await until(async () => (await checkOut(url, won, "manual")).order);
}

const TOWN = { country: "US", region: "IL", city: "Springfield", postcode: "62701" };
const SURNAMES = "Archer Baker Cooper Draper Farmer Glover Hunter Mason Potter Tailor".split(" ");
let residents = 0;

/** With a recipient and a phone that nobody near has. */
function at(street: string, more: Partial<Address> = {}): Address {
  residents++;
  return {
    ...TOWN,
    street,
    recipient: SURNAMES[residents % 10],
    phone: `202 555 ${1000 + residents}`,
    ...more,
  };
}

const limited = (options = {}) => makeSale(shop, { perHousehold: true, ...options });
const order = (won: Won, address: Address, turn = 0) => checkOut(shop.url(turn), won, "manual", { address });
const move = ({ id, shopper }: Won, address: Address) =>
  post<{ code: string; reason?: string }>(`${shop.url()}/api/orders/${id}/address`, shopper, { address });

async function livingAt(street: string) {
  const shopper = await makeShopper();
  await saveAddress(shopper, at(street));
  return shopper;
}

describe("checkout", () => {
  test("gives a household one share and its neighbour another, and says nothing of the first buyer", async () => {
    const [first, second] = await winMany(shop, await limited(), 2);
    expect((await order(first, at("12 Maple Street, Apt 4B"))).status).toBe(201);
    expect(await order(second, at("12 MAPLE ST. #4-b"), 1)).toEqual({ status: 409, code: "HOUSEHOLD_LIMIT" });
    expect(await statusOf(second)).toBe("unpaid");
    expect((await order(second, at("12 Maple Street, Apt 4C"))).status).toBe(201);
    expect((await order(first, at("12 Maple Street, Apt 4B"))).status).toBe(200);
  });

  test("does not count households where the sale does not", async () => {
    const won = await winMany(shop, await makeSale(shop), 2);
    for (const one of won) expect((await order(one, at("12 Maple Street"))).status).toBe(201);
  });

  test("gives one share to ten of a household at the same instant, on two instances", async () => {
    const won = await winMany(shop, await limited(), 10);
    const answers = await Promise.all(won.map((one, turn) => order(one, at("3 Oak Road"), turn)));
    expect(countCodes(answers)).toEqual({ OK: 1, HOUSEHOLD_LIMIT: 9 });
  });

  test("shares a larger limit, over all sizes and a shopper's own orders", async () => {
    const { saleId, itemIds } = await limited({ limit: 3, sizes: ["S", "L"] });
    const first = await win(shop, { saleId, itemId: itemIds[0] });
    const again = {
      ...first,
      id: (await buy(shop.url(), first.shopper, { saleId, itemId: itemIds[1] })).order.id,
    };
    const two = await win(shop, { saleId, itemId: itemIds[1], quantity: 2 });
    const answers = [];
    for (const won of [first, two, again]) answers.push((await order(won, at("3 Oak Road"))).code);
    expect(answers).toEqual(["OK", "OK", "HOUSEHOLD_LIMIT"]);
  });

  test("has room again when an order is released, and late money then takes no second share", async () => {
    const [first, second, third] = await winMany(shop, await limited(), 3);
    await order(first, at("3 Oak Road"));
    await cancelOrder(shop.url(), first);
    expect((await order(second, at("3 Oak Rd"))).status).toBe(201);
    await endHolds([second]);
    await reaches(second, "expired");
    expect((await order(third, at("3 oak road"))).status).toBe(201);
    await markPaid(await orderOf(second), "test");
    expect(await statusOf(second)).toBe("expired");

    await cancelOrder(shop.url(), third);
    await markPaid(await orderOf(second), "test");
    expect(await statusOf(second)).toBe("paid");
  });

  test("counts a pickup by the account's address, and asks for one", async () => {
    const [first, second, homeless] = await winMany(shop, await limited(), 3);
    for (const { shopper } of [first, second]) await saveAddress(shopper, at("3 Oak Road"));
    await reviseAccount(homeless.shopper.id, (tx) =>
      tx.address.deleteMany({ where: { userId: homeless.shopper.id } }),
    );
    const answers = [];
    for (const won of [first, second, homeless])
      answers.push((await checkOut(shop.url(), won, "manual", { pickup: true })).code);
    expect(answers).toEqual(["OK", "HOUSEHOLD_LIMIT", "ADDRESS_REQUIRED"]);
  });

  test("lets through an account that the merchant names, which then takes nobody's share", async () => {
    const [through, other, later] = await winMany(shop, await limited(), 3);
    for (const { id } of [through.shopper, later.shopper])
      await reviseAccount(id, (tx) => tx.user.updateMany({ where: { id }, data: { ownHousehold: true } }));
    for (const won of [through, other, later]) expect((await order(won, at("3 Oak Road"))).status).toBe(201);
  });

  test("takes each demo shopper for a household of their own", async () => {
    const won = await winMany(shop, await limited(), 20);
    expect(countCodes(await Promise.all(won.map((one) => checkOut(shop.url(), one, "manual"))))).toEqual({
      OK: 20,
    });
  });
});

test("an order cannot move to a household that has its share, and frees the one that it leaves", async () => {
  const [first, second, third] = await winMany(shop, await limited(), 3);
  await order(first, at("3 Oak Road"));
  await order(second, at("5 Elm Lane"));
  expect(await move(second, at("3 Oak Rd"))).toMatchObject({ reason: "householdLimit" });
  expect((await orderOf(second)).address?.street).toBe("5 Elm Lane");
  expect((await order(third, at("5 Elm Ln"))).code).toBe("HOUSEHOLD_LIMIT");

  expect((await move(first, at("3 Oak Rd."))).code).toBe("OK");
  expect((await move(first, at("9 Ash Way"))).code).toBe("OK");
  expect((await move(second, at("3 Oak Rd"))).code).toBe("OK");
  expect((await order(third, at("5 Elm Ln"))).status).toBe(201);
});

describe("a line", () => {
  const draw = () => limited({ mode: "draw", drawTime: Date.now() + 600_000, sizes: ["S", "L"] });

  test("asks for an address first", async () => {
    const [shopper] = await makeShoppers(1);
    await reviseAccount(shopper.id, (tx) => tx.address.deleteMany({ where: { userId: shopper.id } }));
    expect(await join(shop.url(), shopper, await draw())).toMatchObject({
      status: 409,
      code: "ADDRESS_REQUIRED",
    });
  });

  test("gives a household one ticket over all sizes, also at the same instant, until it is withdrawn", async () => {
    const { saleId, itemIds } = await draw();
    const household = await Promise.all(Array.from({ length: 6 }, () => livingAt("3 Oak Road")));
    const wishOf = (index: number) => ({ saleId, itemId: itemIds[index % 2] });
    const answers = await Promise.all(
      household.map((one, index) => join(shop.url(index >> 1), one, wishOf(index))),
    );
    expect(countCodes(answers)).toEqual({ OK: 1, HOUSEHOLD_LIMIT: 5 });
    expect((await join(shop.url(), await livingAt("5 Oak Road"), wishOf(0))).status).toBe(201);

    const holder = answers.findIndex(({ code }) => code === "OK");
    const next = household[(holder + 1) % 6];
    // The ticket stays with the address that it was entered for.
    await saveAddress(household[holder], at("9 Ash Way"));
    expect((await join(shop.url(), household[holder], wishOf(holder))).status).toBe(200);
    expect((await join(shop.url(), next, wishOf(0))).code).toBe("HOUSEHOLD_LIMIT");
    await leave(shop.url(), household[holder], wishOf(holder));
    expect((await join(shop.url(), next, wishOf(0))).status).toBe(201);
  });

  test("takes no other account of a household whose entry was removed", async () => {
    const [sale, first] = [await draw(), await livingAt("3 Oak Road")];
    await join(shop.url(), first, sale);
    for await (const removed of removeEntries(sale.id, [first.id])) expect(removed).toHaveLength(1);
    expect((await join(shop.url(), await livingAt("3 Oak Rd"), sale)).code).toBe("HOUSEHOLD_LIMIT");
  });

  test("takes nobody whose household has ordered its limit, and a waiting housemate stops no checkout", async () => {
    const sale = await limited({ stock: 1 });
    const won = await win(shop, sale);
    const [waiting, late] = [await livingAt("3 Oak Road"), await livingAt("3 Oak Rd")];
    expect((await join(shop.url(), waiting, sale)).status).toBe(201);
    expect((await order(won, at("3 Oak Road"))).status).toBe(201);
    await leave(shop.url(), waiting, sale);
    expect((await join(shop.url(), late, sale)).code).toBe("HOUSEHOLD_LIMIT");
  });
});

test("the audit holds after all of these", () => expectCleanAudit(shop));
