import { firstFailedRule } from "@/lib/sales/admission";
import { notOnSaleBecause } from "@/lib/sales/sale";
import {
  currentSale,
  findSale,
  isSnapshotTrusted,
  type KnownSale,
  refreshSnapshot,
  type SaleItem,
} from "@/lib/sales/snapshot";
import { findRepeat } from "./find-repeat";
import { passGate } from "./pass-gate";
import { type Attempt, type Buyer, type Outcome, type Refusal, repeatOutcome } from "./purchase";
import { write } from "./writer";

/**
 * A purchase, for shoppers and the stock API alike. Memory and Redis can only say no; only MySQL says yes.
 * `identify` is called only for requests that memory does not refuse, because a login check costs a Redis read.
 */
export async function buy(
  attempt: Attempt,
  identify: () => Promise<Buyer | Refusal> | Buyer,
): Promise<Outcome> {
  const now = Date.now();
  if (now >= attempt.deadline || !isSnapshotTrusted(now)) return { code: "BUSY" };
  const sale = currentSale(attempt.saleId) ?? (await findSale(attempt.saleId));
  if (!sale) return { code: "NOT_FOUND" };
  const saleItem = sale.saleItems.get(attempt.itemId);

  const closed = refuseFromMemory(sale, saleItem, attempt, now);
  if (closed && !attempt.mayBeRetry) return closed;

  const buyer = await identify();
  if ("code" in buyer) return buyer;

  const passage =
    closed ?? refuseBuyer(sale, buyer, now) ?? (await passGate(saleItem as SaleItem, attempt, buyer));
  if ("code" in passage) {
    if (!attempt.mayBeRetry || passage.code === "BUSY") return passage;
    const earlier = await findRepeat({
      saleId: sale.id,
      listingId: saleItem?.listing.id,
      userId: buyer.userId,
      key: attempt.key,
    });
    return earlier ? repeatOutcome(attempt, buyer, earlier) : passage;
  }

  const { listing } = saleItem as SaleItem;
  const decision = await write(listing.id, {
    attempt,
    buyer,
    reserved: passage.reserved,
    rulesRevision: sale.rulesRevision,
  });
  if (decision.code === "SOLD_OUT") (saleItem as SaleItem).soldOut = true;
  if (decision.code !== "STALE") return decision;
  await refreshSnapshot();
  return buy(attempt, () => buyer);
}

/** Nearly every loser ends here. */
function refuseFromMemory(
  sale: KnownSale,
  saleItem: SaleItem | undefined,
  attempt: Attempt,
  now: number,
): Refusal | undefined {
  const { orderTime } = attempt;
  if (orderTime === undefined && (!sale.storefront || !saleItem)) return { code: "NOT_FOUND" };
  const code = notOnSaleBecause(sale, now) ?? notOnSaleBecause(sale, orderTime ?? now);
  if (code) return { code };
  if (!saleItem) return { code: "NOT_FOUND" };
  // A retry passes the sold-out map: the gate may know that its first try is still on the way to the writer.
  return saleItem.soldOut && !attempt.mayBeRetry ? { code: "SOLD_OUT" } : undefined;
}

function refuseBuyer(sale: KnownSale, buyer: Buyer, now: number): Refusal | undefined {
  if (buyer.blocked) return { code: "FORBIDDEN" };
  if (!sale.admission) return { code: "PAUSED" };
  const failedRule = firstFailedRule(sale.admission, buyer.facts, now);
  return failedRule && { code: "NOT_ELIGIBLE", failedRule };
}
