import type { SaleItem } from "@/lib/sales/snapshot";
import { reserve, type Verdict, waitForPendingUnits } from "@/lib/stock/gate";
import { syncGate } from "@/lib/stock/sync";
import { type Attempt, type Buyer, buyerName, type Refusal } from "./purchase";
import { isWriterFull } from "./writer";

type Passage = Refusal | { reserved: boolean };

const PASSAGE: Record<Verdict, Passage> = {
  taken: { reserved: true },
  known: { reserved: false },
  limit: { code: "QUOTA_EXCEEDED" },
  short: { code: "NOT_ENOUGH_STOCK" },
  empty: { code: "SOLD_OUT" },
  held: { code: "BUSY" },
  unloaded: { code: "BUSY" },
};

export async function passGate(saleItem: SaleItem, attempt: Attempt, buyer: Buyer): Promise<Passage> {
  if (isWriterFull()) return { code: "BUSY" };
  const claim = { buyer: buyerName(buyer), key: attempt.key, quantity: attempt.quantity };
  let verdict = await reserve(saleItem, claim);
  while ((verdict === "unloaded" || verdict === "held") && Date.now() < attempt.deadline) {
    // MySQL may yet refuse those who took the last units, so nobody is told "sold out" before that is settled.
    const next =
      verdict === "held"
        ? await waitForPendingUnits(saleItem)
        : await syncGate(attempt.saleId, saleItem.item);
    verdict = next === "held" || next === "empty" ? next : await reserve(saleItem, claim);
  }
  if (verdict === "empty") saleItem.soldOut = true;
  return PASSAGE[verdict];
}
