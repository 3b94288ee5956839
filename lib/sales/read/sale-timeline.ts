import { withAccountNames } from "@/lib/accounts/account-names";
import { type Page, readPage } from "@/lib/base/paging";
import { saleDb } from "@/lib/platform/mysql/db";
import type { SaleAction } from "@/lib/sales/sale-events";

const ENTRIES_PER_PAGE = 15;

export type TimelineEntry = { key: string; actor: string; at: number } & (
  | { action: SaleAction; changed: string[] }
  | { action: "stock"; itemId: number; delta: number; reason: string }
);

/** Who did what to a sale, newest first. */
export function saleTimeline(saleId: number, page: number): Promise<Page<TimelineEntry>> {
  return readPage(page, ENTRIES_PER_PAGE, async ({ skip, take }) => {
    const newest = { where: { saleId }, orderBy: { id: "desc" }, take: skip + take } as const;
    // The stock that a sale was made with is no change, and a thousand items would bury the rest.
    const created = await saleDb().saleEvent.findFirst({ where: { saleId }, orderBy: { id: "asc" } });
    const [events, adjustments] = await Promise.all([
      saleDb().saleEvent.findMany(newest),
      saleDb().stockAdjustment.findMany({ ...newest, where: { saleId, at: { gt: created?.at } } }),
    ]);
    const entries: TimelineEntry[] = [
      ...events.map(({ id, actor, at, action, detail }) => ({
        ...{ key: `event${id}`, actor, at: at.getTime() },
        action: action as SaleAction,
        changed: detail ? detail.split(",") : [],
      })),
      ...adjustments.map(({ id, actor, at, itemId, delta, reason }) => ({
        ...{ key: `stock${id}`, actor, at: at.getTime(), delta, reason },
        action: "stock" as const,
        itemId: Number(itemId),
      })),
    ];
    return withAccountNames(entries.sort((a, b) => b.at - a.at).slice(skip, skip + take), "actor");
  });
}
