import { stringify } from "csv-stringify/sync";
import { toDecimal } from "@/lib/base/money";
import { toWallTime } from "@/lib/base/zoned-time";
import type { Locale } from "@/lib/i18n/locales";
import { MESSAGES, type Messages } from "@/lib/i18n/messages";
import { shopDb } from "@/lib/platform/mysql/db";
import type { Settings } from "@/lib/shop/settings";
import { type MerchantOrder, readMerchantOrders } from "./merchant-orders";
import type { OrderFilter } from "./order-filter";
import { EVERY_ID, narrowToLead, planScan, scanIds } from "./order-scan";

/** Few enough that buyers in the same process hardly wait for one chunk. */
const ORDERS_PER_CHUNK = 500;

const MONTH = /(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}/i;
/** With its month taken out, what a spreadsheet would read as a truth value, a number or a date. */
const VALUE = /^(?:true|false|(?=.*\p{Nd})(?:[\p{Nd}\p{P}\p{S}\se年月日]|[ap]m)+)$/iu;

type Column = keyof Messages["adminOrders"]["csv"];
type Line = MerchantOrder & { sku?: string };

/** A closing tab does not show, and keeps "007" from becoming 7 and a tracking number 7.7E+17. */
function text(value: string | null | undefined): string {
  return value && VALUE.test(value.replace(MONTH, "")) ? `${value}\t` : (value ?? "");
}

function cellsOf(
  locale: Locale,
  { currency, timeZone }: Settings,
): Record<Column, (line: Line) => string | number> {
  const { common, adminOrders } = MESSAGES[locale];
  return {
    order: ({ id }) => id,
    placed: ({ createdAt }) => toWallTime(createdAt, timeZone).replace("T", " ").padEnd(19, ":00"),
    status: ({ status }) => common.orderStatus[status],
    source: ({ outside }) => (outside ? adminOrders.stockApi : adminOrders.storefront),
    sale: ({ saleName }) => text(saleName),
    item: ({ item }) => text(item.title),
    variant: ({ item }) => text(item.label),
    sku: ({ sku }) => text(sku),
    quantity: ({ quantity }) => quantity,
    unitPrice: ({ unitPriceMinor }) => toDecimal(unitPriceMinor, currency),
    postage: ({ postageMinor }) => toDecimal(postageMinor, currency),
    total: ({ totalMinor }) => toDecimal(totalMinor, currency),
    currency: () => currency,
    email: ({ shopper }) => text(shopper?.email),
    nickname: ({ shopper }) => text(shopper?.nickname),
    recipient: ({ shipTo }) => text(shipTo?.recipient),
    phone: ({ shipTo }) => text(shipTo?.phone),
    country: ({ shipTo }) => text(shipTo?.country),
    region: ({ shipTo }) => text(shipTo?.region),
    city: ({ shipTo }) => text(shipTo?.city),
    street: ({ shipTo }) => text(shipTo?.street),
    postcode: ({ shipTo }) => text(shipTo?.postcode),
    carrier: ({ carrier }) => text(carrier),
    trackingNumber: ({ trackingNumber }) => text(trackingNumber),
    apiOrderId: ({ outside }) => text(outside?.orderId),
    apiBuyerId: ({ outside }) => text(outside?.buyerId),
  };
}

function encode(records: (string | number)[][], bom = false): Uint8Array {
  // Semicolons are quoted too: in much of Europe they are what a spreadsheet splits at.
  return Buffer.from(
    stringify(records, {
      bom,
      record_delimiter: "windows",
      escape_formulas: true,
      quoted_match: /[;\t\r\n]/,
    }),
  );
}

async function readLines(ids: number[]): Promise<Line[]> {
  const orders = await readMerchantOrders(ids);
  const variants = await shopDb().variant.findMany({
    where: { id: { in: [...new Set(orders.flatMap(({ variantId }) => variantId ?? []))] } },
    select: { id: true, sku: true },
  });
  const skus = new Map<number | null, string>(variants.map(({ id, sku }) => [id, sku]));
  return orders.map((order) => ({ ...order, sku: skus.get(order.variantId) }));
}

/**
 * The matching orders as CSV, newest first. A chunk is read only when the last was taken, and no connection is
 * held in between. A fault breaks the stream, so that a short file cannot pass for the whole.
 */
export async function exportOrders(
  filter: OrderFilter,
  locale: Locale,
  settings: Settings,
): Promise<ReadableStream<Uint8Array>> {
  const columns = Object.entries(cellsOf(locale, settings));
  const headers = columns.map(([name]) =>
    MESSAGES[locale].adminOrders.csv[name as Column].replace("{timeZone}", settings.timeZone),
  );
  const scan = await planScan(filter);
  // Not narrowed by dates as the list is: accounts must be whole even if a clock was once set wrong.
  let span = await narrowToLead(scan, EVERY_ID);
  return new ReadableStream({
    start: (stream) => stream.enqueue(encode([headers], true)),
    async pull(stream) {
      const ids = await scanIds(scan, span, "DESC", ORDERS_PER_CHUNK);
      const lines = await readLines(ids);
      stream.enqueue(encode(lines.map((line) => columns.map(([, cell]) => cell(line)))));
      if (ids.length < ORDERS_PER_CHUNK) stream.close();
      else span = { ...span, high: Math.min(...ids) - 1 };
    },
  });
}
