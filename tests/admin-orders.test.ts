import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { OrdersAnswer } from "@/components/admin/orders/outcome";
import { makeAdmin } from "@/e2e/support/accounts";
import { createApiKey } from "@/lib/accounts/api-keys";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { type OrderQuery, readOrderFilter } from "@/lib/orders/order-filter";
import { type Cursor, searchOrders } from "@/lib/orders/search-orders";
import { paymentsOf } from "@/lib/payments/read-payments";
import { withConnection } from "@/lib/platform/mysql/connection";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { changeOrders } from "@/lib/stock/change-orders";
import { type Caller, callAction, formOf, serverActions } from "./support/actions";
import { readCsv, storeOrders } from "./support/order-console";
import { makeSale, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, makeShopper, type TestShopper } from "./support/shoppers";
import { stockApi } from "./support/stock-api";

const ZONE = "Asia/Shanghai";
const NO_QUERY = { q: "", status: "", sale: "", from: "", to: "" };

let shop: Shop;
let admin: TestShopper;
let sale: Awaited<ReturnType<typeof makeSale>>;
let deduction: { id: number; saleId: number };

beforeAll(async () => {
  shop = await startShop({ instances: 1 });
  await shopDb().setting.updateMany({ data: { timeZone: ZONE, currency: "USD" } });
  admin = await makeAdmin();
  sale = await makeSale(shop, { limit: 3, postageMinor: 500 });
  const api = stockApi(shop.urls, await createApiKey("Till", "test"));
  const { activityId } = await api.open();
  await api.reduce(activityId, { orderId: "SO-1", buyerId: "007" });
  await api.cancel(activityId, "SO-early");
  deduction = await saleDb().order.findFirstOrThrow({ where: { saleId: activityId, quantity: 1 } });
});
afterAll(() => shop.stop());

function call(name: string, ids: number[], fields: Record<string, string> = {}, caller: Caller = admin) {
  const form = formOf(fields);
  for (const id of ids) form.append("id", String(id));
  return callAction<OrdersAnswer>(shop.url(), "admin/orders/actions.ts", `${name}Action`, [form], {
    ...caller,
    path: `/en/admin/orders/${deduction.id}`,
  });
}

/** For each order, "done" or the reason why not. */
async function act(name: string, ids: number[], fields?: Record<string, string>) {
  const { outcome } = (await call(name, ids, fields)).value;
  return ids.map((id) =>
    outcome?.done.includes(id) ? "done" : outcome?.refused.find((one) => one.id === id)?.reason,
  );
}

async function placed(quantity = 1) {
  const shopper = await makeShopper();
  return { shopper, id: (await buy(shop.url(), shopper, { ...sale, quantity })).order?.id as number };
}

async function paid(quantity?: number) {
  const order = await placed(quantity);
  expect(await act("markPaid", [order.id])).toEqual(["done"]);
  return order;
}

const stored = (id: number) => saleDb().order.findUniqueOrThrow({ where: { id } });
const dropAddress = (id: number) => saleDb().order.updateMany({ where: { id }, data: { shipTo: null } });

function get(path: string, { cookie = "" }: Caller = admin) {
  return fetch(shop.url() + path, { headers: { cookie, "accept-encoding": "identity" }, redirect: "manual" });
}

async function exported(query: string, locale = "en") {
  return readCsv(await (await get(`/${locale}/admin/orders/export?${query}`)).text());
}

async function page(query: Partial<OrderQuery>, cursor?: Cursor) {
  const { filter, problem } = await readOrderFilter({ ...NO_QUERY, ...query }, ZONE);
  if (!filter) throw new Error(problem);
  const { orders, ...cursors } = await searchOrders(filter, cursor);
  return { ids: orders.map(({ id }) => id), ...cursors };
}

const found = async (query: Partial<OrderQuery>) => (await page(query)).ids;

describe("actions", () => {
  test("marking paid says which orders it did, and why not the others", async () => {
    const [open, twice, cancelled, expired] = await Promise.all([placed(), paid(), placed(), placed()]);
    expect(await act("cancel", [cancelled.id, twice.id])).toEqual(["done", "paid"]);
    await changeOrders([expired.id], { event: "expire", actor: "system" });
    expect(await act("markPaid", [open.id, twice.id, cancelled.id, expired.id, deduction.id, 5])).toEqual([
      "done",
      "paid",
      "cancelled",
      "expired",
      "deduction",
      "notFound",
    ]);
    expect(await paymentsOf(open.id)).toMatchObject([{ amountMinor: 2499, actor: admin.email }]);
    expect(await paymentsOf(expired.id)).toEqual([]);
  });

  test("shipping needs a payment, an address and a tracking number", async () => {
    const orders = await Promise.all([paid(), paid(), paid(), paid(), placed()]);
    const [ready, lateAddress, homeless, unnumbered] = orders;
    await Promise.all([dropAddress(lateAddress.id), dropAddress(homeless.id)]);
    await shopDb().address.delete({ where: { userId: homeless.shopper.id } });
    const ids = [...orders.map(({ id }) => id), deduction.id];
    const fields = {
      carrier: " 顺丰 ",
      ...Object.fromEntries(ids.map((id) => [`tracking-${id}`, id === unnumbered.id ? " " : `ＳＦ${id}\n`])),
    };
    expect(await act("ship", ids, fields)).toEqual([
      "done",
      "done",
      "noAddress",
      "noTracking",
      "unpaid",
      "deduction",
    ]);
    expect(await act("ship", [ready.id], { ...fields, carrier: "Other" })).toEqual(["shipped"]);
    for (const { id } of [ready, lateAddress]) {
      expect(await stored(id)).toMatchObject({
        status: "shipped",
        carrier: "顺丰",
        trackingNumber: `SF${id}`,
        shipTo: expect.stringContaining("street"),
      });
    }
  });

  test("a shipped order's parcel can be corrected, which its timeline records once", async () => {
    const { id } = await paid();
    const parcel = (trackingNumber: string) => ({ carrier: "DHL", [`tracking-${id}`]: trackingNumber });
    expect(await act("correctParcel", [id], parcel("jd1"))).toEqual(["notShipped"]);
    await act("ship", [id], parcel("jd1"));
    expect((await call("correctParcel", [id], parcel(" "))).value.problems).toHaveProperty(`tracking-${id}`);
    for (const typed of [" ＪＤ1", "JD1"])
      expect(await act("correctParcel", [id], parcel(typed))).toEqual(["done"]);
    expect(await stored(id)).toMatchObject({ status: "shipped", trackingNumber: "JD1" });
    expect(
      await saleDb().orderHistory.findMany({ where: { orderId: id, fromStatus: "shipped" } }),
    ).toMatchObject([{ actor: admin.email, note: "DHL jd1 → DHL JD1" }]);
  });

  test("a form with a wrong field changes nothing", async () => {
    const { id } = await paid();
    const problems = async (...args: Parameters<typeof call>) =>
      Object.keys((await call(...args)).value.problems ?? {}).sort();
    expect(await problems("ship", [id])).toEqual(["carrier", `tracking-${id}`]);
    expect(await problems("ship", [id], { carrier: "DHL", [`tracking-${id}`]: "1".repeat(101) })).toEqual([
      `tracking-${id}`,
    ]);
    expect(await problems("refund", [id], { note: "x".repeat(401) })).toEqual(["note", "units"]);
    expect(await problems("refund", Array(51).fill(id), { units: "restock" })).toEqual(["id"]);
    expect((await stored(id)).status).toBe("paid");
  });

  test.each([
    ["restock", { left: 2, listed: 0 }],
    ["writeOff", { left: 0, listed: -2 }],
  ])(
    "a refund with %s moves the stock once, and its money is owed until handed back",
    async (units, moved) => {
      const { id } = await paid(2);
      const item = () => saleDb().item.findFirstOrThrow({ where: { saleId: sale.id } });
      const before = await item();
      const answers = await Promise.all([1, 2].map(() => act("refund", [id], { units, note: "Dented" })));
      expect(answers.flat().sort()).toEqual(["done", "refunded"]);
      const after = await item();
      expect({
        left: after.stockCount - before.stockCount,
        listed: after.stockListed - before.stockListed,
      }).toEqual(moved);
      const [payment] = await paymentsOf(id);
      expect(payment?.refund?.state).toBe("owed");
      const owed = async () => [
        await found({ status: "refundOwed" }),
        (await exported(`status=refundOwed&sale=${sale.id}`)).length,
        (await (await get("/en/admin/orders")).text()).includes("?status=refundOwed"),
      ];
      expect(await owed()).toEqual([[id], 1, true]);
      await call("handBack", [], { paymentId: String(payment?.id) });
      expect(await owed()).toEqual([[], 0, false]);
      expect(await paymentsOf(id)).toMatchObject([{ refund: { state: "done", handedBackBy: admin.email } }]);
    },
  );

  test("nobody but an admin can act, read or export", async () => {
    const [open, toShip, toRefund, refunded] = await Promise.all([placed(), paid(), paid(), paid()]);
    await act("ship", [toRefund.id], { carrier: "Post", [`tracking-${toRefund.id}`]: "2" });
    await act("refund", [refunded.id], { units: "restock" });
    const blocked = await makeAdmin();
    await reviseAccount(blocked.id, (tx) =>
      tx.user.updateMany({ where: { id: blocked.id }, data: { blocked: true } }),
    );
    const fields = {
      carrier: "DHL",
      [`tracking-${toShip.id}`]: "1",
      [`tracking-${toRefund.id}`]: "3",
      units: "restock",
      paymentId: String((await paymentsOf(refunded.id))[0]?.id),
    };
    const calls = {
      cancel: open.id,
      correctParcel: toRefund.id,
      handBack: refunded.id,
      markPaid: open.id,
      refund: toRefund.id,
      ship: toShip.id,
    };
    const built = serverActions().filter(({ file }) => file.includes("admin/orders/"));
    expect(built.map(({ name }) => name.replace("Action", "")).sort()).toEqual(Object.keys(calls));

    const state = () => Promise.all([saleDb().order.findMany(), saleDb().refund.findMany()]);
    const before = await state();
    for (const [name, id] of Object.entries(calls)) {
      expect((await call(name, [id], fields, {})).redirect, name).toContain("/login");
      for (const user of [open.shopper, blocked])
        expect((await call(name, [id], fields, user)).status, name).toBe(404);
    }
    expect(await state()).toEqual(before);
    for (const path of ["", `/${open.id}`, "/export"].map((end) => `/en/admin/orders${end}`)) {
      expect((await get(path, {})).headers.get("location"), path).toContain("/login");
      for (const user of [open.shopper, blocked]) expect((await get(path, user)).status, path).toBe(404);
      expect(await (await get(path)).text(), path).toContain(open.shopper.email);
    }
  });

  test("the audit holds after all of these", async () => {
    expect(await shop.run("audit")).toMatchObject({ code: 0 });
  });
});

describe("search", () => {
  test("finds an order by its number, email or nickname as people type them", async () => {
    const { id, shopper } = await placed();
    await shopDb().user.updateMany({ where: { id: shopper.id }, data: { nickname: "小明 100%" } });
    const fullWidth = `#${id}`.replace(/./g, (plain) => String.fromCharCode(plain.charCodeAt(0) + 0xfee0));
    for (const q of [`#${id}`, `Order #${id}`, fullWidth, shopper.email.toUpperCase(), "小明", "%"])
      expect(await found({ q }), q).toEqual([id]);
    expect(await found({ q: String(id) })).toContain(id);
    for (const q of ["' OR 1=1 -- ", "#99999999999", "\\"]) expect(await found({ q }), q).toEqual([]);
    expect(await found({ q: "小明", status: "paid" })).toEqual([]);
  });

  test("finds a deduction by its own ids, and never an early cancel", async () => {
    for (const query of [{ q: "SO-1" }, { q: "007" }, { sale: String(deduction.saleId) }])
      expect(await found(query)).toEqual([deduction.id]);
    const early = await saleDb().order.findFirstOrThrow({ where: { quantity: 0 } });
    for (const q of ["SO-early", `#${early.id}`, "so-1"]) expect(await found({ q }), q).toEqual([]);
    expect((await get(`/en/admin/orders/${early.id}`)).status).toBe(404);
  });

  test.each([
    ["Asia/Shanghai", "2027-03-14", "2027-03-13T16:00Z", "2027-03-14T16:00Z"],
    ["America/Havana", "2024-03-10", "2024-03-10T05:00Z", "2024-03-11T04:00Z"],
    ["America/Havana", "2024-11-03", "2024-11-03T04:00Z", "2024-11-04T05:00Z"],
  ])("a day in %s, %s, runs from midnight to midnight", async (zone, day, since, before) => {
    const { filter } = await readOrderFilter({ ...NO_QUERY, from: day, to: day }, zone);
    expect(filter).toMatchObject({ since: Date.parse(since), before: Date.parse(before) });
  });

  test.each([
    ["status=lost", "no such status"],
    ["sale=abc", "number"],
    ["from=2027-02-30", "year, month and day"],
    ["from=2027-03-02&to=2027-03-01", "after the last"],
  ])("%s is refused rather than ignored", async (query, cause) => {
    const response = await get(`/en/admin/orders/export?${query}`);
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(cause)]);
  });
});

describe("export", () => {
  test("opens in Excel with its text, numbers and times as they are", async () => {
    const { id, shopper } = await paid(3);
    await act("ship", [id], { carrier: "＝顺丰", [`tracking-${id}`]: "773012345678901234" });
    await shopDb().user.updateMany({ where: { id: shopper.id }, data: { nickname: "=1+1" } });
    const shipTo = {
      recipient: '@李, "雷"',
      phone: "+86 138 0013 8000",
      country: "CN",
      region: "\t浙江",
      city: "-杭州",
      street: "文三路\n1 号;=2",
      postcode: "010020",
    };
    await saleDb().order.updateMany({
      where: { id },
      data: { shipTo: JSON.stringify(shipTo), createdAt: new Date("2026-01-01T16:30Z") },
    });
    const bytes = await until(async () => {
      const read = Buffer.from(await (await get(`/en/admin/orders/export?q=%23${id}`)).arrayBuffer());
      return read.includes(ZONE) ? read : undefined;
    });
    expect(bytes.subarray(0, 3).toString("hex")).toBe("efbbbf");
    expect(readCsv(bytes.subarray(3).toString())).toMatchObject([
      {
        Order: String(id),
        "Placed (Asia/Shanghai)": "2026-01-02 00:30:00",
        Quantity: "3",
        "Unit price": "19.99",
        Postage: "5.00",
        Total: "64.97",
        Nickname: "'=1+1\t",
        Recipient: `'@李, "雷"`,
        Phone: "'+86 138 0013 8000\t",
        Region: "'\t浙江",
        City: "'-杭州",
        Street: "文三路\n1 号;=2",
        Postcode: "010020\t",
        Carrier: "'＝顺丰",
        "Tracking number": "773012345678901234\t",
      },
    ]);
    expect(await exported(`sale=${deduction.saleId}`, "zh")).toMatchObject([
      { 来源: "库存 API", "API orderId": "SO-1", "API buyerId": "007\t" },
    ]);
    expect(await exported("q=nobody")).toEqual([]);
  });
});

describe("with 60,000 orders", () => {
  let [old, middle, recent] = ["", "", ""];

  beforeAll(async () => {
    await saleDb().order.deleteMany();
    const fill = async (count: number, day: string, columns: object) => {
      const made = await makeSale(shop, { storefront: false });
      await storeOrders(made, count, { createdAt: `'${day}' + INTERVAL n * 100 SECOND`, ...columns });
      return String(made.id);
    };
    old = await fill(2520, "2026-01-01", { status: "IF(n % 20, 'expired', 'refunded')" });
    middle = await fill(2520, "2026-02-01", {
      userId: "0",
      apiBuyer: "IF(n % 20, 'till', 'rare')",
      status: "'paid'",
    });
    recent = await fill(54_960, "2026-03-01", {});
  });

  async function rowsRead() {
    const [counters] = await withConnection("sale", (connection) =>
      connection.query("SHOW GLOBAL STATUS LIKE 'Handler_read%'"),
    );
    return (counters as { Value: string }[]).reduce((sum, { Value }) => sum + Number(Value), 0);
  }

  test("no filter reads through the table", async () => {
    const days = { from: "2026-01-02", to: "2026-01-02" };
    const queries: [Partial<OrderQuery>, number][] = [
      [{}, 50],
      [{ status: "shipped" }, 50],
      [{ status: "expired" }, 50],
      [{ status: "unpaid" }, 0],
      [{ status: "refundOwed" }, 0],
      [{ sale: recent }, 50],
      [{ sale: old }, 50],
      [{ sale: middle, status: "shipped" }, 0],
      [{ sale: recent, status: "refunded" }, 0],
      [{ q: "key-7" }, 1],
      [{ q: "till" }, 50],
      [days, 50],
      [{ ...days, status: "paid" }, 0],
      [{ from: "2027-01-01" }, 0],
    ];
    for (const [query, count] of queries) {
      const before = await rowsRead();
      expect(await found(query), JSON.stringify(query)).toHaveLength(count);
      expect((await rowsRead()) - before, JSON.stringify(query)).toBeLessThan(25_000);
    }
  });

  test("pages and the export hold each match once, newest first", async () => {
    const day = { gte: new Date("2026-01-01T16:00Z"), lt: new Date("2026-01-02T16:00Z") };
    const cases = [
      [{ status: "refunded" }, { status: "refunded" }],
      [{ q: "rare" }, { apiBuyer: Buffer.from("rare") }],
      [{ sale: old, from: "2026-01-02", to: "2026-01-02" }, { createdAt: day }],
    ] as const;
    for (const [query, where] of cases) {
      const expected = (await saleDb().order.findMany({ where, orderBy: { id: "desc" } })).map(
        ({ id }) => id,
      );
      const pages = [await page(query)];
      for (let older = pages[0]?.older; older; older = pages.at(-1)?.older)
        pages.push(await page(query, older));
      expect(pages.length).toBeGreaterThan(2);
      expect(pages.flatMap(({ ids }) => ids)).toEqual(expected);
      for (const index of [1, 2]) expect(await page(query, pages[index]?.newer)).toEqual(pages[index - 1]);
      expect((await exported(String(new URLSearchParams(query)))).map((row) => Number(row.Order))).toEqual(
        expected,
      );
    }
  });

  test("an export whose database fails midway breaks off instead of ending", async () => {
    const response = await get("/en/admin/orders/export");
    expect(response.status).toBe(200);
    await shopDb().$executeRaw`RENAME TABLE seckill_user TO users_away`;
    await expect(response.text()).rejects.toThrow("terminated");
  });
});
