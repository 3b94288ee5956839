import { settings } from "@/lib/shop/settings";
import { recordPayment } from "./record-payment";

export type PayResult = "paid" | "alreadyPaid" | "released";

/** For the ways of paying that have no outside party: the order's number is their reference. */
export async function payInFull(
  order: { id: number; listingId: number; totalMinor: number | bigint },
  provider: "manual" | "testCard" | "free",
  actor: string,
): Promise<PayResult> {
  const recorded = await recordPayment(order.listingId, {
    orderId: order.id,
    provider,
    reference: String(order.id),
    amountMinor: Number(order.totalMinor),
    currency: (await settings()).currency,
    actor,
  });
  if (recorded === "mismatch") throw new Error(`The price of order ${order.id} changed while it was paid`);
  return recorded === "accepted" ? "paid" : recorded === "late" ? "released" : "alreadyPaid";
}
