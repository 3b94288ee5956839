import { setTimeout as sleep } from "node:timers/promises";
import type { JoinBody } from "@/lib/base/line-wire";
import { firstFailedRule } from "@/lib/sales/admission";
import { closedBecause } from "@/lib/sales/sale";
import { currentSale, findSale, isSnapshotTrusted, refreshSnapshot } from "@/lib/sales/snapshot";
import { settings } from "@/lib/shop/settings";
import type { Buyer, Refusal } from "@/lib/stock/buying/purchase";
import type { Joined } from "./decide-entries";
import { hasLine } from "./entry";
import { writeEntry } from "./entry-writer";

/** A little over the time between two polls of the snapshot. */
const SEEN_EVERYWHERE_MS = 600;

/** Joins a waitlist or enters a draw. As with a purchase, only a commit says yes. */
export async function joinLine(
  wish: JoinBody,
  deadline: number,
  identify: () => Promise<Buyer | Refusal> | Buyer,
): Promise<Joined> {
  const now = Date.now();
  if (now >= deadline || !isSnapshotTrusted(now)) return { code: "BUSY" };
  const sale = currentSale(wish.saleId) ?? (await findSale(wish.saleId));
  const saleItem = sale?.saleItems.get(wish.itemId);
  if (!sale?.storefront || !saleItem) return { code: "NOT_FOUND" };
  const lineKnown = hasLine(sale);
  const closed = closedBecause(sale, now);
  // Whoever joined before a pause or the end still gets their ticket.
  if (closed && !(lineKnown && (closed === "PAUSED" || closed === "ENDED"))) return { code: closed };
  if (!sale.admission) return { code: closed ?? "PAUSED" };

  const buyer = await identify();
  if ("code" in buyer) return buyer;
  if (buyer.blocked) return { code: "FORBIDDEN" };
  const failedRule = firstFailedRule(sale.admission, buyer.facts, now);
  if (failedRule) return { code: "NOT_ELIGIBLE", failedRule };

  const decision = await writeEntry(saleItem.listing.id, {
    wish,
    userId: buyer.userId,
    household: buyer.household ?? null,
    deadline,
    rulesRevision: sale.rulesRevision,
    postageZones: sale.postageMode === "table" ? (await settings()).postageZones : undefined,
  });
  if (decision.code === "STALE") {
    await refreshSnapshot();
    return joinLine(wish, deadline, () => buyer);
  }
  // A process that knows of no line looks up no places, so the first to join wait until all have seen it.
  if (decision.code === "OK" && !lineKnown)
    await sleep(Math.max(0, Math.min(SEEN_EVERYWHERE_MS, deadline - Date.now() - 100)));
  return decision;
}
