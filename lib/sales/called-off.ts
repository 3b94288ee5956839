import { hasDraw, type Sale } from "./sale";

/** Whether the sale was ended before its draw, which then is never held. */
export function isCalledOff(sale: Pick<Sale, "mode" | "drawTime" | "endTime">): boolean {
  return hasDraw(sale) && sale.drawTime !== null && sale.drawTime >= sale.endTime;
}
