import { afterAll, beforeAll, expect, test } from "vitest";
import { createApiKey } from "@/lib/accounts/api-keys";
import { readSale } from "@/lib/sales/sale-store";
import { withListingLock } from "@/lib/stock/locks";
import { type Shop, startShop } from "./support/shop";
import {
  apiActivity,
  apiItem,
  deduction,
  error,
  illegal,
  rules,
  type StockApi,
  stockApi,
} from "./support/stock-api";

let shop: Shop;
let api: StockApi;

beforeAll(async () => {
  shop = await startShop({ instances: 1 });
  api = stockApi(shop.urls, await createApiKey("checkout", "test"));
});
afterAll(() => shop.stop());

const save = (activity: object) => api.call("/activity/save", activity);
const badRule = (cause: string) =>
  error(40001, "ACTIVITY_RULE_CONFIG_ERROR", expect.stringMatching(`^活动规则配置错误\\[.*${cause}.*\\]$`));

test("10001 for an unknown activity or item", async () => {
  const { activityId: known } = await api.open();
  const activityId = 999_999;
  const answers = await Promise.all([
    save(apiActivity({ activityId })),
    api.call("/activity/changeStatus", { activityId, enabled: true }),
    api.call(`/activity/detail?activityId=${activityId}`),
    api.call(`/activity/itemDetail?activityId=${activityId}&itemId=1001`),
    api.call("/stock/reduce", deduction(activityId)),
    api.call("/stock/cancelReduce", { activityId, orderId: "a" }),
  ]);
  expect(answers).toEqual(answers.map(() => illegal("activityId")));
  expect(await api.call(`/activity/itemDetail?activityId=${known}&itemId=5`)).toEqual(illegal("itemId 5"));
});

test.each([
  ["quantity", "-1"],
  ["quantity", "0"],
  ["quantity", "1.5"],
  ["quantity", "1.0000000000000000001"],
  ["quantity", "true"],
  ["itemId", '"9007199254740993"'],
  ["orderTime", '"yesterday"'],
  ["orderId", "12345678901234567890"],
  ["orderId", "9007199254740993"],
  ["orderId", '"\\ud800"'],
  ["buyerId", `"${"汉".repeat(43)}"`],
  ["activityAccessContext", "[]"],
])("10001 for %s: %s", async (name, value) => {
  const body = JSON.stringify(deduction(1, { [name]: "VALUE" })).replace('"VALUE"', value);
  expect(await api.call("/stock/reduce", body)).toEqual(illegal(name));
});

test("numbers and strings are read as meant, and an unknown field may hold anything", async () => {
  const { activityId } = await api.open({ stock: "10", itemTitle: 11.11 }, rules({ city: 17 }));
  const body = `{"activityId":"${activityId}","buyerId":7,"orderId":9007199254740991,"orderTime":"${Date.now()}",
      "itemId":1001.0,"quantity":"2","activityAccessContext":{"cityId":17,"storeId":null},"trace":12345678901234567890}`;
  expect((await api.data("/stock/reduce", body)).code).toBe("OK");
  expect(await api.reduce(activityId, { orderId: "9007199254740991" })).toBe("REPEATED_REQUEST");
  expect((await api.data(`/activity/detail?activityId=${activityId}`)).items).toMatchObject([
    { itemTitle: "11.11", stock: 10, sold: 2 },
  ]);
});

test("10002 names what is missing", async () => {
  const missing = (name: string) => error(10002, "PARAM_IS_EMPTY", `参数缺失[${name}]`);
  for (const name of Object.keys(deduction(1)))
    for (const value of [undefined, null, ""])
      expect(await api.call("/stock/reduce", deduction(1, { [name]: value }))).toEqual(missing(name));
  expect(await api.call("/activity/itemDetail?activityId=1")).toEqual(missing("itemId"));
  expect(await api.call("/activity/changeStatus", { activityId: 1 })).toEqual(missing("enabled"));
  expect(await save(apiActivity({ itemLine: [apiItem({ stock: null })] }))).toEqual(
    missing("itemLine[0].stock"),
  );
});

test("10003 for an unreadable body", async () => {
  for (const body of ["", "{", "[]", "null", "activityId=1", Buffer.from('{"orderId":"\xff"}', "latin1")])
    expect(await api.call("/stock/cancelReduce", body)).toEqual(
      error(10003, "JSON_FORMAT_ERROR", "Json格式不正确"),
    );
});

test("40001 for an unknown rule or a bad value", async () => {
  expect(await save(apiActivity(rules({ moon: "full" })))).toEqual(badRule("moon"));
  expect(await save(apiActivity(rules({ country: "DE,Atlantis" })))).toEqual(badRule("Atlantis"));
  expect(await save(apiActivity(rules({ verifiedEmail: true })))).toEqual(badRule("SMTP_URL"));
});

test("99999 while MySQL cannot decide, and the retry then deducts once", async () => {
  const { activityId } = await api.open();
  const order = deduction(activityId);
  const listingId = (await readSale(activityId))?.listings[0].id as number;
  const answer = await withListingLock(listingId, () => api.call("/stock/reduce", order));
  expect(answer).toEqual(error(99999, "SERVICE_RUN_ERROR", "服务器忙,请稍后再试", 503));
  expect(["OK", "REPEATED_REQUEST"]).toContain(await api.reduce(activityId, order));
  expect(await api.sold(activityId)).toBe(1);
});

test("size limits, and calls that do not exist", async () => {
  const itemLine = (length: number) => Array.from({ length }, (_, index) => apiItem({ itemId: index + 1 }));
  expect(await api.call("/stock/reduce", deduction(1, { pad: "x".repeat(16_384) }))).toEqual(
    illegal("16384 bytes", 413),
  );
  expect(await save(apiActivity({ pad: "x".repeat(8 * 2 ** 20) }))).toEqual(illegal("8388608 bytes", 413));
  expect(await save(apiActivity({ itemLine: itemLine(1001) }))).toEqual(illegal("itemLine .*1000"));
  const largest = await api.data("/activity/save", apiActivity({ itemLine: itemLine(1000) }));
  expect((await api.data(`/activity/detail?activityId=${largest}`)).items).toHaveLength(1000);
  expect((await api.call("/stock/reduce")).http).toBe(405);
  expect((await api.call("/stock/increase", {})).http).toBe(404);
});
