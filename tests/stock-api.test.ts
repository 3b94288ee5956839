import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createApiKey, listApiKeys, revokeApiKey } from "@/lib/accounts/api-keys";
import { audit } from "@/lib/ops/audit/audit";
import { shopDb } from "@/lib/platform/mysql/db";
import { readSale } from "@/lib/sales/sale-store";
import { readTraffic } from "@/lib/sales/traffic";
import { makeSale, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import {
  apiActivity,
  apiItem,
  deduction,
  illegal,
  rules,
  type StockApi,
  stockApi,
} from "./support/stock-api";

let shop: Shop;
let api: StockApi;

beforeAll(async () => {
  shop = await startShop({ env: { ADDRESS_RATE_LIMIT: "2" } });
  const { stdout } = await shop.run("api-key", "create", "checkout");
  api = stockApi(shop.urls, stdout.replace(/\n$/, ""));
});
afterAll(async () => {
  const { findings } = await audit();
  await shop.stop();
  expect(findings).toEqual([]);
});

const save = (activity: object) => api.call("/activity/save", activity);
const detail = (activityId: number) => api.data(`/activity/detail?activityId=${activityId}`);

describe("keys", () => {
  test("a key works at once, is stored hashed, and stops on both processes when revoked", async () => {
    const key = await createApiKey("warehouse", "admin@demo.example");
    const other = stockApi(shop.urls, key);
    const statuses = async () => [
      (await other.call("/activity/list")).http,
      (await other.call("/activity/list")).http,
    ];
    expect(await statuses()).toEqual([200, 200]);
    expect(JSON.stringify(await shopDb().apiKey.findMany())).not.toContain(key.slice(-32));
    await revokeApiKey((await listApiKeys())[0].id, "admin@demo.example");
    await until(async () => !(await statuses()).includes(200), 2000);
    expect((await listApiKeys()).map(({ name, revokedAt }) => [name, revokedAt !== null])).toEqual([
      ["checkout", false],
      ["warehouse", true],
    ]);
    const events = await shopDb().shopEvent.findMany({
      where: { subject: "warehouse" },
      orderBy: { id: "asc" },
    });
    expect(events.map(({ action }) => action)).toEqual(["apiKey.create", "apiKey.revoke"]);
  });

  test("every documented call needs one, and only callers without one are rate limited", async () => {
    const { paths } = await api.call("/openapi.json", undefined, { authorization: "" });
    expect(Object.keys(paths)).toHaveLength(7);
    const from = { "x-forwarded-for": "198.18.0.1" };
    for (const [path, { post }] of Object.entries<{ post?: object }>(paths)) {
      for (const authorization of ["", `Bearer seckill_${"0".repeat(64)}`])
        expect(await api.call(path, post && {}, { ...from, authorization })).toMatchObject({
          http: 401,
          success: false,
        });
    }
    const flood = (headers: object) =>
      Promise.all(
        Array.from(
          { length: 60 },
          async () => (await api.call("/activity/list", undefined, { ...from, ...headers })).http,
        ),
      );
    expect(await flood({ authorization: "" })).toContain(429);
    expect(new Set(await flood({}))).toEqual(new Set([200]));
  });
});

describe("activities", () => {
  test("save makes a disabled activity, which the three reads show", async () => {
    const { itemLine, ...fields } = apiActivity({ activityName: "双十一 🎉" });
    const given = { ...fields, enabled: true, itemLine: [apiItem({ sold: 7 })], colour: "red" };
    const activityId = await api.data("/activity/save", given);
    const activity = { ...fields, activityId, enabled: false, perHousehold: false };
    const item = { ...itemLine[0], sold: 0 };
    expect(await detail(activityId)).toEqual({ ...activity, items: [item] });
    expect(await api.data(`/activity/itemDetail?activityId=${activityId}&itemId=1001`)).toEqual({
      ...item,
      activity,
    });
    expect(await api.enable(activityId)).toBeNull();
    expect(await api.data("/activity/list")).toContainEqual({ ...activity, enabled: true });
    expect(await api.data(`/activity/list?beforeId=${activityId}`)).toEqual([]);
    expect((await readSale(activityId))?.listings).toMatchObject([
      { goodsId: null, items: [{ variantId: null }] },
    ]);
  });

  test("perHousehold is kept by an update, and can be turned on only until the first sale", async () => {
    const activity = await api.open();
    const { activityId } = activity;
    await api.data("/activity/save", { ...activity, perHousehold: true });
    await api.data("/activity/save", activity);
    expect(await detail(activityId)).toMatchObject({ perHousehold: true });
    expect(await api.reduce(activityId)).toBe("OK");
    await api.data("/activity/save", { ...activity, perHousehold: false });
    expect(await save({ ...activity, perHousehold: true })).toEqual(illegal("perHousehold cannot"));
    expect(JSON.stringify(await api.call("/openapi.json"))).toMatch(/fairStartSeconds.*perHousehold/);
  });

  test("a fair start lasts 10 s unless it is given a length, which it keeps when its start moves", async () => {
    const activity = apiActivity({ mode: "fairStart" });
    const activityId = await api.data("/activity/save", activity);
    const { startTime } = activity;
    expect(await readSale(activityId)).toMatchObject({ drawTime: startTime + 10_000, payWindowSeconds: 900 });
    await api.data("/activity/save", { ...activity, activityId, fairStartSeconds: 30 });
    await api.data("/activity/save", { ...activity, activityId, mode: undefined, startTime: startTime + 7 });
    expect(await readSale(activityId)).toMatchObject({ mode: "fairStart", drawTime: startTime + 30_007 });
    expect(await save({ ...activity, fairStartSeconds: 0 })).toEqual(illegal("fairStartSeconds"));
    expect(await save({ ...activity, endTime: startTime + 10_000 })).toEqual(illegal("drawTime must"));
  });

  test("an update keeps what was sold and what it omits", async () => {
    const additions = { storefront: true, payWindowSeconds: 60, ...rules({ city: "17" }) };
    const { activityId } = await api.open({}, additions);
    const inCity = { activityAccessContext: { cityId: "17" } };
    await api.reduce(activityId, { quantity: 2, ...inCity });
    const itemLine = [apiItem({ itemId: Number.MAX_SAFE_INTEGER }), apiItem({ stock: 2, quota: 5 })];
    expect(await api.data("/activity/save", apiActivity({ activityId, itemLine, enabled: null }))).toBe(
      activityId,
    );
    expect(await detail(activityId)).toMatchObject({
      enabled: true,
      items: [itemLine[0], { ...itemLine[1], sold: 2 }],
    });
    expect(await readSale(activityId)).toMatchObject({ storefront: true, payWindowSeconds: 60 });
    const elsewhere = { itemId: Number.MAX_SAFE_INTEGER, activityAccessContext: { cityId: "18" } };
    expect(await api.reduce(activityId, elsewhere)).toBe("NOT_ELIGIBLE");
    await api.data("/activity/save", apiActivity({ activityId, itemLine, ...rules({}) }));
    expect(await api.reduce(activityId, elsewhere)).toBe("OK");
    await api.data("/activity/save", apiActivity({ activityId, itemLine, enabled: false }));
    expect(await api.reduce(activityId, elsewhere)).toBe("ACTIVITY_OFFLINE");
  });

  test("an update that would wrong a buyer changes nothing", async () => {
    const activity = await api.open();
    await api.reduce(activity.activityId, { quantity: 3 });
    const before = await detail(activity.activityId);
    const changes: [object, string][] = [
      [{ itemLine: [apiItem({ stock: 2 })] }, "below the 3 sold"],
      [{ itemLine: [apiItem({ itemId: 2 })] }, "cannot be removed"],
      [{ itemLine: [apiItem({ activityPrice: 1 })] }, "activityPrice"],
      [{ itemLine: [apiItem({ quota: 2 })] }, "quota"],
      [{ itemLine: [apiItem(), apiItem()] }, "twice"],
      [{ mode: "draw", drawTime: Date.now() }, "mode and drawTime are fixed"],
      [{ mode: "draw" }, "drawTime must"],
      [{ endTime: activity.startTime }, "endTime"],
    ];
    for (const [change, cause] of changes)
      expect(await save({ ...activity, activityName: "Changed", ...change })).toEqual(illegal(cause));
    expect(await detail(activity.activityId)).toEqual(before);
  });

  test("a sale from the console keeps its listing, labels and postage", async () => {
    const sale = await makeSale(shop, { sizes: ["S", "M"], postageMinor: 500 });
    const { items, ...activity } = await detail(sale.id);
    await api.data("/activity/save", { ...activity, itemLine: items });
    expect(await readSale(sale.id)).toMatchObject({
      postageMinor: 500,
      storefront: true,
      listings: sale.listings,
    });
    const itemLine = [items[0], { ...items[1], quota: 2 }];
    expect(await save({ ...activity, itemLine })).toEqual(
      illegal("quota must be the same for itemId 1 and 2"),
    );
  });
});

describe("deductions", () => {
  test("each answer has its code and message, and is counted for the live view", async () => {
    const { activityId } = await api.open({ stock: 4 }, rules({ city: "17" }));
    const reduce = (orderId: string, fields?: object) =>
      api.data(
        "/stock/reduce",
        deduction(activityId, { orderId, activityAccessContext: { cityId: "17" }, ...fields }),
      );
    const refused = (code: string, errmsg: string) => ({ success: false, errmsg, code });
    const offline = refused("ACTIVITY_OFFLINE", `活动未开始或已结束[${activityId}]`);
    expect(await reduce("a", { buyerId: "b", quantity: 3 })).toEqual({
      success: true,
      errmsg: "OK",
      code: "OK",
    });
    expect(await reduce("a")).toEqual(refused("REPEATED_REQUEST", "重复请求[订单:a]"));
    expect(await reduce("b", { buyerId: "b" })).toEqual(refused("QUOTA_NOT_ENOUGH", "用户配额不足[订单:b]"));
    expect(await reduce("b", { quantity: 2 })).toEqual(refused("STOCK_NOT_ENOUGH", "商品库存不足[订单:b]"));
    expect(await reduce("b", { itemId: 5 })).toEqual(
      refused("ITEM_ACTIVITY_ABSENT", "商品未参与活动[订单:b]"),
    );
    expect(await reduce("b", { activityAccessContext: { cityId: "1" } })).toEqual(
      refused("NOT_ELIGIBLE", "非活动城市"),
    );
    expect(await reduce("b", { orderTime: 1 })).toEqual(offline);
    await api.cancel(activityId, "a");
    expect(await reduce("a")).toEqual(refused("ORDER_CANCELLED", "订单已取消[订单:a]"));
    await until(async () => (await readTraffic(activityId)).some(({ counts }) => counts.OK === 1));
  });

  test("the window holds for orderTime and for the server's clock", async () => {
    const activity = await api.open();
    const { activityId, startTime, endTime } = activity;
    const codes = [startTime - 1, startTime, endTime - 1, endTime].map((orderTime) =>
      api.reduce(activityId, { orderTime }),
    );
    expect(await Promise.all(codes)).toEqual(["ACTIVITY_OFFLINE", "OK", "OK", "ACTIVITY_OFFLINE"]);
    for (const [from, to] of [
      [endTime, endTime + 9],
      [1, 9],
    ]) {
      await api.data("/activity/save", { ...activity, startTime: from, endTime: to });
      expect(await api.reduce(activityId, { orderTime: from })).toBe("ACTIVITY_OFFLINE");
    }
  });

  test("an order that holds stock is a repeat before any other refusal", async () => {
    const activity = await api.open({ stock: 1, quota: 1 });
    const order = deduction(activity.activityId);
    const replay = (change?: object) => api.reduce(activity.activityId, { ...order, ...change });
    await replay();
    const codes = await Promise.all(
      [{}, { itemId: 5 }, { quantity: 9 }, { orderTime: 1 }, { buyerId: "x" }].map(replay),
    );
    for (const change of [rules({ city: "17" }), { enabled: false }, { startTime: 1, endTime: 9 }]) {
      await api.data("/activity/save", { ...activity, ...change });
      codes.push(await replay(), await replay());
    }
    expect(new Set(codes)).toEqual(new Set(["REPEATED_REQUEST"]));
  });

  test("each call finds what the last one did on the other process", async () => {
    for (let round = 0; round < 5; round++) {
      const activity = apiActivity();
      const activityId = await api.data("/activity/save", activity);
      expect(await api.reduce(activityId)).toBe("ACTIVITY_OFFLINE");
      await api.enable(activityId);
      expect(await api.reduce(activityId)).toBe("OK");
      await api.data("/activity/save", { ...activity, activityId, itemLine: [apiItem({ quota: 4 })] });
      expect(await api.reduce(activityId, { quantity: 4 })).toBe("OK");
      await api.data("/activity/save", {
        ...activity,
        activityId,
        itemLine: [apiItem({ quota: 4 }), apiItem({ itemId: 2 })],
      });
      expect(await api.reduce(activityId, { itemId: 2 })).toBe("OK");
    }
  });

  test.each([
    [{ city: "-1" }, undefined, "OK"],
    [{ city: "" }, { cityId: "17" }, "NOT_ELIGIBLE"],
    [{ city: "17, 21", country: "DE" }, { cityId: "21", country: "de" }, "OK"],
    [{ city: "17, 21", country: "DE" }, { cityId: "21", country: "FR" }, "NOT_ELIGIBLE"],
    [{ accountAge: "0" }, { registeredAt: 1 }, "NOT_ELIGIBLE"],
  ])("rules %j with context %j: %s", async (values, activityAccessContext, code) => {
    const { activityId } = await api.open({}, rules(values));
    expect(await api.reduce(activityId, { activityAccessContext })).toBe(code);
  });

  test("10001 when a rule's context is missing", async () => {
    const { activityId } = await api.open({}, rules({ city: "17" }));
    for (const activityAccessContext of [undefined, { storeId: "3" }])
      expect(await api.call("/stock/reduce", deduction(activityId, { activityAccessContext }))).toEqual(
        illegal("cityId"),
      );
  });

  test("an allow-list of 100,000 lines", async () => {
    const allowList = Array.from({ length: 100_000 }, (_, index) => `buyer-${index}@customers.example`).join(
      "\r\n",
    );
    const { activityId } = await api.open({}, rules({ allowList }));
    expect(await api.reduce(activityId, { buyerId: "buyer-99999@customers.example" })).toBe("OK");
    expect(await api.reduce(activityId, { buyerId: "buyer-100000@customers.example" })).toBe("NOT_ELIGIBLE");
  });
});
