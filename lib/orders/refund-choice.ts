import { FieldReader } from "@/lib/base/field-reader";
import { type Order, unitsLeft } from "./order";
import { goodsMinor } from "./pricing";
import { type RefundWish, refundableMinor } from "./refund-plan";

// Reads the refund dialog. Pure, so that the sum which the dialog shows is the one that the server refunds.

/** As typed. `quantities` is by line id. */
export type RefundChoice = {
  byAmount: boolean;
  quantities: Record<number, string>;
  postage: boolean;
  amount: string;
};

/** Money that went back without units counts against the postage first. */
export function postageLeftMinor(order: Order): number {
  const goods = goodsMinor(order.lines.map((line) => ({ ...line, quantity: unitsLeft(line) })));
  return Math.max(0, Math.min(order.postageMinor, refundableMinor(order) - goods));
}

/** Undefined if a field was refused. The fields are `amount`, and `quantity-` with a line's id. */
export function readRefundWish(
  order: Order,
  { byAmount, quantities, postage, amount }: RefundChoice,
  currency: string,
  read: Pick<FieldReader<never>, "money" | "count"> = new FieldReader(),
): RefundWish | undefined {
  const lines = (byAmount ? [] : order.lines).map((line) => {
    const typed = quantities[line.id]?.trim() || "0";
    return { ...line, quantity: read.count(`quantity-${line.id}`, typed, { min: 0, max: unitsLeft(line) }) };
  });
  const amountMinor = byAmount
    ? read.money("amount", amount, currency)
    : Math.min(refundableMinor(order), goodsMinor(lines) + (postage ? postageLeftMinor(order) : 0));
  if (Number.isNaN(amountMinor)) return undefined;
  // Where no money is left, an amount of 0 would be all of it, and take every unit.
  return {
    lines: lines.map(({ id, quantity }) => ({ id, quantity })),
    ...(amountMinor > 0 && { amountMinor }),
  };
}
