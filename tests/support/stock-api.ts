import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, request } from "undici";
import { expect } from "vitest";

const dispatcher = new Agent({ connections: 250 });

export type StockApi = ReturnType<typeof stockApi>;

export function apiItem(fields: object = {}) {
  return {
    itemId: 1001,
    itemTitle: "Desk lamp",
    subTitle: "Warm light",
    itemImage: "https://img.example/lamp.png",
    itemPrice: 4900,
    activityPrice: 1900,
    quota: 3,
    stock: 10,
    ...fields,
  };
}

/** On now, with one item. */
export function apiActivity(fields: object = {}) {
  const now = Date.now();
  return {
    activityName: "Lamp week",
    startTime: now - 60_000,
    endTime: now + 3_600_000,
    itemLine: [apiItem()],
    ...fields,
  };
}

/** One unit, for a new buyer and a new order, unless the fields say otherwise. */
export function deduction(activityId: number, fields: object = {}) {
  return {
    activityId,
    buyerId: randomUUID(),
    orderId: randomUUID(),
    orderTime: Date.now(),
    itemId: 1001,
    quantity: 1,
    ...fields,
  };
}

/** A trading system behind a load balancer: each call goes to the next instance. */
export function stockApi(urls: string[], key: string) {
  let turn = 0;

  /** A GET without a body. A string or a Buffer is sent as it is. */
  async function call(path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await request(`${urls[turn++ % urls.length]}/api/v1${path}`, {
      dispatcher,
      method: body === undefined ? "GET" : "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json", ...headers },
      body: typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    return { http: response.statusCode, ...JSON.parse(await response.body.text()) };
  }

  /** The data of a call that must be handled. After a 503 it is sent again, as the docs ask. */
  async function data(path: string, body?: unknown) {
    let answer = await call(path, body);
    for (let tries = 0; answer.http === 503 && tries < 10; tries++)
      answer = await sleep(200).then(() => call(path, body));
    expect(answer).toMatchObject({ http: 200, success: true, status: 10000, code: "SUCCESS", msg: "OK" });
    return answer.data;
  }

  const enable = (activityId: number, enabled = true) =>
    data("/activity/changeStatus", { activityId, enabled });

  return {
    call,
    data,
    enable,
    /** Saves and enables an activity, and returns it as it can be saved again. */
    async open(item: object = {}, fields: object = {}) {
      const activity = apiActivity({ itemLine: [apiItem(item)], ...fields });
      const activityId: number = await data("/activity/save", activity);
      await enable(activityId);
      return { ...activity, activityId };
    },
    reduce: async (activityId: number, fields?: object): Promise<string> =>
      (await data("/stock/reduce", deduction(activityId, fields))).code,
    cancel: async (activityId: number, orderId: string) =>
      expect(await data("/stock/cancelReduce", { activityId, orderId })).toEqual({
        success: true,
        errmsg: "OK",
        code: "OK",
      }),
    sold: async (activityId: number, itemId = 1001): Promise<number> =>
      (await data(`/activity/itemDetail?activityId=${activityId}&itemId=${itemId}`)).sold,
  };
}

export const error = (status: number, code: string, msg: unknown, http = 200) => ({
  http,
  success: false,
  status,
  code,
  msg,
  data: null,
});

export const illegal = (cause: string, http?: number) =>
  error(10001, "PARAM_VALIDATE_ILLEGAL", expect.stringMatching(`^参数非法\\[.*${cause}.*\\]$`), http);

export const rules = (values: object) => ({
  activityRuleConfigs: Object.entries(values).map(([configKey, configValue]) => ({ configKey, configValue })),
});
