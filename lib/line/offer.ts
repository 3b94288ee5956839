import { loadShoppers, type Shopper } from "@/lib/accounts/shopper";
import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import { Lanes } from "@/lib/platform/lanes";
import { saleDb, type Transaction } from "@/lib/platform/mysql/db";
import { factsOf, firstFailedRule } from "@/lib/sales/admission";
import { readDrawStage } from "@/lib/sales/draw-store";
import { closedBecause, type Item } from "@/lib/sales/sale";
import { currentSales, type KnownSale } from "@/lib/sales/snapshot";
import {
  holdingOf,
  type Ledger,
  type LockedItem,
  type LockedListing,
  type NewOrder,
} from "@/lib/stock/buying/decide";
import { readHoldings, readLockedListing } from "@/lib/stock/ledger";
import { withListingLock } from "@/lib/stock/locks";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/order";
import { placeOrders } from "@/lib/stock/place-orders";
import { announceChange } from "@/lib/stock/sync";
import { countWaiting, setEach, setStatus } from "./entry-store";

/** Entries per transaction: few enough that others who want the listing hardly wait. */
const MAX_ENTRIES = 500;
/** Read beyond the free units, for entries that will be skipped. */
const SPARE_ENTRIES = 100;
/** Transactions for one item before the others have their turn. */
const MAX_ROUNDS = 10;

const lanes = once(
  "offerLanes",
  () => new Lanes({ lanes: 3, patienceMs: 300, trouble: "Serving a line failed, and will run again" }),
);

type Due = { sale: KnownSale; item: Item };

type Waiter = { id: number; userId: number; quantity: number };

/** `admitted` is the shopper, unless a block or a rule stands in their way. */
type NextEntry = Waiter & { admitted: Shopper | undefined };

function readHead(db: Transaction, saleId: number, itemId: number, count: number): Promise<Waiter[]> {
  return db.$queryRaw`
    SELECT id, user_id AS userId, quantity FROM line_entry FORCE INDEX (entry_place)
    WHERE sale_id = ${saleId} AND item_id = ${itemId} AND status = 'waiting' ORDER BY place LIMIT ${count}`;
}

/** The next entries with their accounts. Before the lock is taken, because accounts may be on another server. */
async function readNextEntries(sale: KnownSale, item: Item, count: number): Promise<Map<number, NextEntry>> {
  const waiters = await readHead(saleDb(), sale.id, item.itemId, count);
  const now = Date.now();
  const admitted = new Map(
    (await loadShoppers(waiters.map(({ userId }) => userId)))
      .filter(
        (shopper) =>
          !shopper.blocked && sale.admission && !firstFailedRule(sale.admission, factsOf(shopper), now),
      )
      .map((shopper) => [shopper.id, shopper]),
  );
  return new Map(waiters.map((waiter) => [waiter.id, { ...waiter, admitted: admitted.get(waiter.userId) }]));
}

/** Hands out the free units in order. Whoever asked for more than is free, or than they may have, gets less. */
function shareOut(
  entries: NextEntry[],
  { sale, items, limitPerBuyer }: LockedListing,
  itemId: number,
  holdings: Ledger["holdings"],
  now: number,
): { offers: Map<number, NewOrder>; skipped: number[] } {
  const item = items.get(itemId) as LockedItem;
  const offers = new Map<number, NewOrder>();
  const skipped: number[] = [];
  let free = item.stockCount;
  for (const { id, userId, quantity: wanted, admitted } of entries) {
    if (free === 0) break;
    const buyer = { userId, apiBuyer: null, shipTo: admitted?.address ?? null };
    const { units, releasedHolds } = holdingOf(holdings, buyer);
    const quantity = Math.min(wanted, free, limitPerBuyer - units);
    if (!admitted || quantity < 1 || releasedHolds >= MAX_RELEASED_HOLDS) {
      skipped.push(id);
      continue;
    }
    free -= quantity;
    offers.set(id, {
      summary: { id: 0, itemId, quantity, status: "unpaid", payBy: now + sale.payWindowSeconds * 1000 },
      buyer,
      // No shopper can send a key with a space in it.
      key: `line ${id}`,
      unitPriceMinor: item.priceMinor,
      postageMinor: sale.postageMinor,
    });
  }
  return { offers, skipped };
}

/** Returns whether these entries were used up with units still free. */
async function commit(
  tx: Transaction,
  sale: KnownSale,
  item: Item,
  known: Map<number, NextEntry>,
): Promise<boolean> {
  const { itemId, listingId } = item;
  const listing = await readLockedListing(tx, listingId);
  const now = Date.now();
  const free = listing?.items.get(itemId)?.stockCount;
  if (!free || closedBecause(listing.sale, now)) return false;
  if (listing.sale.rulesRevision !== sale.rulesRevision || listing.sale.mode !== sale.mode) return false;
  // Another process may have served some, and others may have left. Nobody behind these can have got ahead.
  const entries = (await readHead(tx, sale.id, itemId, known.size)).flatMap(({ id }) => known.get(id) ?? []);
  const buyers = entries.map(({ userId }) => ({ userId, apiBuyer: null }));
  const holdings = await readHoldings(tx, sale.id, listingId, buyers);
  const { offers, skipped } = shareOut(entries, listing, itemId, holdings, now);

  await placeOrders(tx, sale.id, listingId, [...offers.values()], now);
  await setEach(
    tx,
    "order_id",
    [...offers].map(([id, { summary }]) => [id, summary.id]),
  );
  await setStatus(tx, [...offers.keys()], "offered");
  await setStatus(tx, skipped, "skipped");
  await countWaiting(tx, sale.id, itemId, -(offers.size + skipped.length));
  return [...offers.values()].reduce((units, { summary }) => units + summary.quantity, 0) < free;
}

async function serve(sale: KnownSale, item: Item): Promise<void> {
  let count = Math.min(MAX_ENTRIES, item.stockCount + SPARE_ENTRIES);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const entries = await readNextEntries(sale, item, count);
    const unitsLeft =
      entries.size > 0 && (await withListingLock(item.listingId, (tx) => commit(tx, sale, item, entries)));
    if (!unitsLeft || entries.size < count) break;
    count = MAX_ENTRIES;
  }
  await announceChange(sale.id, [item]);
}

async function dueItems(sale: KnownSale, now: number): Promise<Due[]> {
  if (closedBecause(sale, now) || now < (sale.drawTime ?? now)) return [];
  const due = [...sale.saleItems.values()].filter(({ item }) => item.waitingCount > 0 && item.stockCount > 0);
  // Once drawn, always drawn, so this needs no lock.
  if (due.length > 0 && sale.mode === "draw" && (await readDrawStage(sale.id)) !== "drawn") return [];
  return due.map(({ item }) => ({ sale, item }));
}

/** Offers free units to the heads of lines, in short transactions that take turns with buyers. */
export async function offerUnits(stopping: AbortSignal): Promise<void> {
  const now = Date.now();
  const due = (await Promise.all([...currentSales()].map((sale) => dueItems(sale, now)))).flat();
  if (due.length === 0) return;
  for (const [listingId, own] of groupBy(due, ({ item }) => item.listingId)) {
    lanes().add(listingId, async () => {
      for (const { sale, item } of own) if (!stopping.aborted) await serve(sale, item);
      return false;
    });
  }
  await lanes().run(stopping);
}
