import { allows, lineTotalMinor, type Order, type OrderLine, unitsLeft } from "./order";
import { goodsMinor } from "./pricing";

// What a refund takes of an order's money and units. Pure, so that the console's dialog shows what will happen.

/** With neither, all that is left. With both, these units go back for this amount instead of their price. */
export type RefundWish = { lines?: { id: number; quantity: number }[]; amountMinor?: number };

/** Its lines' amounts add up to its own. */
export type RefundPlan = {
  amountMinor: number;
  lines: { line: OrderLine; quantity: number; amountMinor: number }[];
};

export type RefundRefusal = { refused: "notPaid" | "nothingToRefund" | "tooManyUnits" | "tooMuchMoney" };

export function refundableMinor({ totalMinor, refundedMinor }: Order): number {
  return totalMinor - refundedMinor;
}

/** Changes with every refund, so that a form which is sent twice counts once. */
export function refundVersion({ refundedMinor, lines }: Order): string {
  return [refundedMinor, ...lines.map((line) => line.refundedQuantity)].join(":");
}

/** Takes from each line what its returned units cost, and the rest from the first lines that have any left. */
function spread(order: Order, amountMinor: number, quantityOf: (line: OrderLine) => number): RefundPlan {
  let rest = amountMinor;
  const take = (line: OrderLine, wanted: number, taken = 0): number => {
    const part = Math.min(rest, wanted, lineTotalMinor(order, line) - line.refundedMinor - taken);
    rest -= part;
    return part;
  };
  const lines = order.lines.map((line) => {
    const quantity = quantityOf(line);
    return { line, quantity, amountMinor: take(line, line.unitPriceMinor * quantity) };
  });
  for (const part of lines) part.amountMinor += take(part.line, rest, part.amountMinor);
  return { amountMinor, lines: lines.filter((part) => part.quantity > 0 || part.amountMinor > 0) };
}

/**
 * The last units take the postage with them. An amount alone takes no units, unless it is all the money that is
 * left: then it takes them all.
 */
export function planRefund(order: Order, wish: RefundWish): RefundPlan | RefundRefusal {
  if (!allows(order, "refund")) return { refused: "notPaid" };
  const left = refundableMinor(order);
  const named = wish.lines?.filter(({ quantity }) => quantity > 0) ?? [];
  if (named.some(({ id }) => !order.lines.some((line) => line.id === id))) return { refused: "tooManyUnits" };
  if ((wish.amountMinor ?? 0) > left) return { refused: "tooMuchMoney" };

  const takesAll = named.length === 0 && (wish.amountMinor ?? (wish.lines ? -1 : left)) === left;
  const quantityOf = (line: OrderLine): number =>
    takesAll
      ? unitsLeft(line)
      : named.reduce((sum, { id, quantity }) => sum + (id === line.id ? quantity : 0), 0);
  if (order.lines.some((line) => quantityOf(line) > unitsLeft(line))) return { refused: "tooManyUnits" };

  const takesLast =
    (takesAll || named.length > 0) && order.lines.every((line) => quantityOf(line) === unitsLeft(line));
  const price = goodsMinor(order.lines.map((line) => ({ ...line, quantity: quantityOf(line) })));
  const plan = spread(order, wish.amountMinor ?? (takesLast ? left : Math.min(price, left)), quantityOf);
  return plan.lines.length === 0 ? { refused: "nothingToRefund" } : plan;
}

/** For money that was counted as refunded and stays after all. Units do not come back. */
export function planWithdrawal(order: Order, amountMinor: number): RefundPlan {
  let rest = amountMinor;
  const lines = order.lines.toReversed().map((line) => {
    const part = Math.min(rest, line.refundedMinor);
    rest -= part;
    return { line, quantity: 0, amountMinor: -part };
  });
  return { amountMinor: rest - amountMinor, lines: lines.filter((part) => part.amountMinor < 0) };
}

/** An order is refunded once it has no units left. Until then it keeps its status. */
export function isEmptiedBy(order: Order, plan: RefundPlan): boolean {
  return order.lines.every(
    (line) => unitsLeft(line) === (plan.lines.find((part) => part.line.id === line.id)?.quantity ?? 0),
  );
}
