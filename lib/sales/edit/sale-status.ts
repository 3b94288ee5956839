import { fairStartMs, type ListedSale, phaseAt, type SaleStatus } from "@/lib/sales/sale";
import type { SaleAction } from "@/lib/sales/sale-events";
import { type EditResult, editSale, recordSaleEvent } from "./edit";

/** A sale that has been public is paused, never a draft again. */
export function statusWhenEnabled(status: SaleStatus, enabled: boolean): SaleStatus {
  if (enabled) return "published";
  return status === "draft" ? "draft" : "paused";
}

export function statusAction(from: SaleStatus, to: SaleStatus): SaleAction | undefined {
  if (from === to || to === "draft") return undefined;
  if (to === "paused") return "paused";
  return from === "draft" ? "published" : "resumed";
}

/** Publishes, pauses or resumes. Once a pause has returned, no process commits another order. */
export function setSaleEnabled(saleId: number, enabled: boolean, actor: string): Promise<EditResult> {
  return editSale(saleId, async (tx, current) => {
    const sale = current as ListedSale;
    const status = statusWhenEnabled(sale.status, enabled);
    const action = statusAction(sale.status, status);
    if (!action) return saleId;
    if (sale.listings.length === 0) return { code: "NO_ITEMS" };
    await tx.sale.updateMany({ where: { id: saleId }, data: { status, revision: { increment: 1 } } });
    await recordSaleEvent(tx, saleId, actor, action);
    return saleId;
  });
}

/** Ends a published sale now, which calls off a draw that is still to come. Its unpaid orders keep their pay window. */
export function endSale(saleId: number, actor: string): Promise<EditResult> {
  return editSale(saleId, async (tx, current) => {
    const sale = current as ListedSale;
    const now = Date.now();
    if (["draft", "ended"].includes(phaseAt(sale, now))) return { code: "NOT_RUNNING" };
    const startTime = new Date(Math.min(sale.startTime, now - 1));
    // A fair start keeps its length, which a duplicate takes over.
    const drawTime =
      sale.mode === "fairStart" ? new Date(startTime.getTime() + fairStartMs(sale)) : undefined;
    const planned = { plannedStartTime: new Date(sale.startTime), plannedEndTime: new Date(sale.endTime) };
    await tx.sale.updateMany({
      where: { id: saleId },
      data: { ...planned, startTime, drawTime, endTime: new Date(now), revision: { increment: 1 } },
    });
    await recordSaleEvent(tx, saleId, actor, "ended");
    return saleId;
  });
}
