import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Address } from "@/lib/base/address";
import { chunks } from "@/lib/base/chunks";
import { groupBy } from "@/lib/base/group-by";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { isRushOn } from "@/lib/sales/snapshot";
import { LIVE_SQL } from "@/lib/stock/reservation";
import { type AccountFacts, type Sign, signsOf } from "./account-signs";
import { Buildings } from "./buildings";
import { type SharedSign, SIGN_KINDS, Signs } from "./signs";

// Plain reads in pages: they take no lock, and other requests are served between them. Each names its index, because
// MySQL's statistics mislead it when one sale has nearly all the rows.

/** As many as the pages' process has the memory for. */
const MAX_ACCOUNTS = 200_000;
const IDS_PER_READ = 10_000;
const ACCOUNTS_PER_READ = 2000;

/** In a rush, a review works for a sixth of the time. */
const REST_PER_WORK = 5;
const LONGEST_REST_MS = 400;

/** A low priority is not enough, since MySQL does its part at the buyers' own. */
async function betweenBuyers<T>(work: () => Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await work();
  if (isRushOn()) await sleep(Math.min(LONGEST_REST_MS, (performance.now() - start) * REST_PER_WORK));
  return result;
}

type OrderRow = { userId: number; shipTo: string | null; payer: string | null };
/** Several values to a column, a line each, since the driver's cost is by the column. None can hold a line break. */
type AccountRow = { id: number; contact: string; address: string; logins: string | null };
type Rows = [AccountRow[], OrderRow[]];

/** `from` ends in a condition, and `order` is its index's order. Stops at one more than MAX_ACCOUNTS. */
async function addUserIds(userIds: Set<number>, from: string, order: string): Promise<void> {
  for (let after = 0; userIds.size <= MAX_ACCOUNTS; ) {
    const rows = await betweenBuyers(() =>
      saleDb().$queryRawUnsafe<{ id: number; userId: number }[]>(
        `SELECT id, user_id AS userId FROM ${from} AND id > ${after} ORDER BY ${order} LIMIT ${IDS_PER_READ}`,
      ),
    );
    for (const { userId } of rows) if (userIds.size <= MAX_ACCOUNTS) userIds.add(userId);
    if (rows.length < IDS_PER_READ) return;
    after = rows.at(-1)?.id as number;
  }
}

async function readUserIds(saleId: number): Promise<{ buyers: Set<number>; all: number[] }> {
  const buyers = new Set<number>();
  await addUserIds(
    buyers,
    `reservation FORCE INDEX (reservation_sale)
     WHERE sale_id = ${saleId} AND api_buyer IS NULL AND user_id > 0 AND status IN (${LIVE_SQL})`,
    "api_buyer, id",
  );
  const all = new Set(buyers);
  const lines = await saleDb().item.findMany({
    where: { saleId, waitingCount: { gt: 0 } },
    select: { itemId: true },
  });
  for (const { itemId } of lines)
    for (const inDraw of [true, false])
      await addUserIds(
        all,
        `line_entry FORCE INDEX (entry_arrival)
         WHERE sale_id = ${saleId} AND item_id = ${itemId} AND in_draw = ${inDraw} AND status = 'waiting'`,
        "id",
      );
  return { buyers, all: [...all] };
}

function readRows(saleId: number, userIds: number[], buyers: Set<number>): Promise<Rows> {
  return Promise.all([
    shopDb().$queryRawUnsafe<AccountRow[]>(
      `SELECT u.id, CONCAT(COALESCE(u.email, ''), '\n', COALESCE(u.phone, '')) AS contact,
         CONCAT_WS('\n', recipient, a.phone, country, region, city, street, postcode, street2, district) AS address,
         (SELECT GROUP_CONCAT(kind, ' ', digest) FROM login_sign s WHERE s.user_id = u.id) AS logins
       FROM seckill_user u FORCE INDEX (PRIMARY) LEFT JOIN address a ON a.user_id = u.id WHERE u.id IN (${userIds})`,
    ),
    saleDb().$queryRawUnsafe<OrderRow[]>(
      `SELECT o.user_id AS userId, ship_to AS shipTo, CONCAT(provider, ' ', NULLIF(payer, '')) AS payer
       FROM shop_order o FORCE INDEX (order_user) LEFT JOIN payment p ON p.order_id = o.id
       WHERE o.user_id IN (${[0, ...userIds.filter((id) => buyers.has(id))]})
         AND o.sale_id = ${saleId} AND o.status IN (${LIVE_SQL})`,
    ),
  ]);
}

function toAddress(lines: string): Address {
  const [
    recipient = "",
    phone = "",
    country = "",
    region = "",
    city = "",
    street = "",
    postcode = "",
    street2,
    district,
  ] = lines.split("\n");
  return { recipient, phone, country, region, city, street, postcode, street2, district };
}

function isRepeat(a: Address, b: Address): boolean {
  return a.street === b.street && a.city === b.city && a.recipient === b.recipient && a.phone === b.phone;
}

function factsOf({ contact, address, logins }: AccountRow, orders: OrderRow[] = []): AccountFacts {
  const [email, phone] = contact.split("\n");
  const addresses: Address[] = orders.flatMap(({ shipTo }) => (shipTo ? JSON.parse(shipTo) : []));
  const own = address ? toAddress(address) : undefined;
  if (own && !addresses.some((other) => isRepeat(other, own))) addresses.push(own);
  const recorded = (logins?.split(",") ?? []).map((login) => login.split(" ") as Sign);
  for (const { payer } of orders) if (payer) recorded.push(["payer", payer]);
  return { email: email || null, phone: phone || null, addresses, recorded };
}

async function readSigns(saleId: number, userIds: number[], buyers: Set<number>): Promise<Signs> {
  const [signs, buildings] = [new Signs(), new Buildings()];
  const take = ([accounts, orders]: Rows): void => {
    const ordersOf = groupBy(orders, ({ userId }) => userId);
    for (const account of accounts)
      for (const [kind, value] of signsOf(factsOf(account, ordersOf.get(account.id)), buildings))
        signs.add(account.id, kind, value);
  };
  let rows: Rows = [[], []];
  // MySQL reads the next page while this process works through the last.
  for (const some of chunks(userIds, ACCOUNTS_PER_READ))
    [rows] = await betweenBuyers(() =>
      Promise.all([readRows(saleId, some, buyers), setImmediate(rows).then(take)]),
    );
  take(rows);
  return signs;
}

/** What a sale's buyers and waiting entrants share. If they are too many, it is `partial`: buyers come first. */
export async function readSharedSigns(
  saleId: number,
): Promise<{ shared: SharedSign[]; accounts: number; partial: boolean }> {
  const { buyers, all } = await readUserIds(saleId);
  const userIds = all.slice(0, MAX_ACCOUNTS).sort((a, b) => a - b);
  const signs = await readSigns(saleId, userIds, buyers);
  const shared: SharedSign[][] = [];
  for (const kind of SIGN_KINDS) shared.push(await setImmediate(signs.shared(kind)));
  return { shared: shared.flat(), accounts: userIds.length, partial: all.length > MAX_ACCOUNTS };
}
