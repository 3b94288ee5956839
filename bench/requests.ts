import { DEMO_ADDRESS } from "@/lib/demo/shoppers";
import type { BenchSale } from "./bench";
import type { Template } from "./wrk";

export const ORDERED = { status: 201, text: '"OK"' };
export const PAID = { status: 201, text: '"status":"paid"' };
export const SOLD_OUT = { status: 409, text: '"SOLD_OUT"' };

/** The textbook takes the listing and the price on trust, which spares it a lookup. The shop ignores them. */
export function buyRequest(
  { saleId, itemId, listingId }: BenchSale,
  headers?: Record<string, string>,
): Template {
  return {
    method: "POST",
    path: "/api/seckill",
    headers: { cookie: "{cookie}", "idempotency-key": "key-{n}-0000-4000-8000-0000000", ...headers },
    body: { saleId, itemId, quantity: 1, listingId, priceMinor: 1999 },
  };
}

export function checkoutRequest(): Template {
  return {
    method: "POST",
    path: "/api/checkout",
    headers: { cookie: "{cookie}" },
    body: { orderIds: ["{id}"], method: "test", address: DEMO_ADDRESS },
  };
}

export function reduceRequest({ saleId, itemId }: BenchSale, key: string): Template {
  return {
    method: "POST",
    path: "/api/v1/stock/reduce",
    headers: { authorization: `Bearer ${key}` },
    body: {
      activityId: saleId,
      itemId,
      quantity: 1,
      buyerId: "buyer-{n}",
      orderId: "order-{n}",
      orderTime: Date.now(),
    },
  };
}

export function meRequest(saleId?: number): Template {
  return { method: "GET", path: `/api/me?saleId=${saleId ?? ""}`, headers: { cookie: "{cookie}" } };
}

export function pageRequest(saleId: number): Template {
  return { method: "GET", path: `/en/sales/${saleId}`, headers: { "accept-encoding": "gzip" } };
}

export const PAGE = { status: 200, text: "" };
