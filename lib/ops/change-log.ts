import { withAccountNames } from "@/lib/accounts/account-names";
import { type Page, readPage } from "@/lib/base/paging";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { itemName } from "@/lib/sales/sale";
import { DELETED, LISTED_REASON } from "@/lib/sales/sale-events";

// Who changed what, from three tables that may be on two servers.

const SOURCES = ["shop", "sales", "stock"] as const;
/** The actions whose subject is an account. Any other's is a name that somebody typed. */
const ON_ACCOUNT = /^(admin|shopper)\./;

export const LOG_FILTERS = ["all", ...SOURCES] as const;

export type Change = {
  key: string;
  at: Date;
  actor: string;
  /** Such as "goods.edit". */
  action: string;
  /** What was changed: goods, an account, a key, or a sale's item. */
  subject: string;
  /** The fields that an edit changed, with commas between; a key's prefix; or the reason for a stock change. */
  detail: string;
  /** A deleted draft has only its name left. */
  sale?: { id?: number; name: string };
  /** Units of stock, or the accounts that a review changed. */
  delta?: number;
};

type Entry = Omit<Change, "sale"> & { saleId?: number; itemId?: bigint };

const newest = (take: number) => ({ orderBy: { id: "desc" }, take }) as const;

/** A review's event names its sale, and lists the accounts that it changed. */
function readReview({
  action,
  subject,
  detail,
}: Pick<Change, "action" | "subject" | "detail">): Partial<Entry> {
  if (!action.startsWith("review.")) return {};
  return { saleId: Number(subject), delta: detail.split(",").length, subject: "", detail: "" };
}

const READERS: Record<(typeof SOURCES)[number], (take: number) => Promise<Entry[]>> = {
  shop: async (take) =>
    (await shopDb().shopEvent.findMany(newest(take))).map(({ id, ...row }) => ({
      ...row,
      ...readReview(row),
      key: `shop${id}`,
    })),
  sales: async (take) =>
    (await saleDb().saleEvent.findMany(newest(take))).map(({ id, action, ...row }) => ({
      ...row,
      key: `sale${id}`,
      action: `sale.${action}`,
      subject: "",
      detail: action === DELETED ? "" : row.detail,
    })),
  stock: async (take) =>
    (await saleDb().stockAdjustment.findMany(newest(take))).map(({ id, reason, itemName: _, ...row }) => ({
      ...row,
      key: `stock${id}`,
      action: reason === LISTED_REASON ? "stock.list" : "stock.adjust",
      subject: `#${row.itemId}`,
      detail: reason,
    })),
};

/** Keeps each list's own order, so that pages neither overlap nor leave gaps where clocks differed. */
function mergeNewestFirst(lists: Entry[][]): Entry[] {
  const placed = lists.flatMap((list) => {
    let time = Number.POSITIVE_INFINITY;
    return list.map((entry) => {
      time = Math.min(time, entry.at.getTime());
      return { entry, time };
    });
  });
  return placed.sort((a, b) => b.time - a.time).map(({ entry }) => entry);
}

async function withNames(entries: Entry[]): Promise<Change[]> {
  const saleIds = { in: entries.flatMap(({ saleId }) => saleId ?? []) };
  const sales = await saleDb().sale.findMany({ where: { id: saleIds }, select: { id: true, name: true } });
  const deletions = await saleDb().saleEvent.findMany({ where: { saleId: saleIds, action: DELETED } });
  const ofItems = {
    OR: entries.flatMap(({ saleId, itemId }) => (itemId === undefined ? [] : { saleId, itemId })),
  };
  const listed = await saleDb().item.findMany({
    where: ofItems,
    select: { saleId: true, itemId: true, title: true, label: true },
  });
  const removed = await saleDb().stockAdjustment.findMany({ where: { ...ofItems, itemName: { not: null } } });
  const items = [...listed.map((item) => ({ ...item, itemName: itemName(item) })), ...removed];
  const onAccounts = await withAccountNames(
    entries.filter(({ action }) => ON_ACCOUNT.test(action)),
    "subject",
  );
  return (await withAccountNames(entries, "actor")).map(({ saleId, itemId, ...change }) => {
    const item = items.find((found) => found.saleId === saleId && found.itemId === itemId);
    const subject = item?.itemName || (onAccounts.find(({ key }) => key === change.key) ?? change).subject;
    const deletion = deletions.find((event) => event.saleId === saleId);
    const sale = deletion ? { name: deletion.detail } : sales.find(({ id }) => id === saleId);
    return { ...change, subject, sale };
  });
}

export function readChanges(
  filter: (typeof LOG_FILTERS)[number],
  page: number,
  size: number,
): Promise<Page<Change>> {
  return readPage(page, size, async ({ skip, take }) => {
    const sources = filter === "all" ? SOURCES : [filter];
    const lists = await Promise.all(sources.map((source) => READERS[source](skip + take)));
    return withNames(mergeNewestFirst(lists).slice(skip, skip + take));
  });
}
