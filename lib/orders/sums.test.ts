import fc from "fast-check";
import { expect, test } from "vitest";
import { minorDigits, toDecimal } from "@/lib/base/money";
import { WHOLE_RATE } from "@/lib/shop/delivery";
import { lineTotalMinor, unitsLeft } from "./order";
import { includedTaxes, quote } from "./pricing";
import { isEmptiedBy, planRefund, planWithdrawal } from "./refund-plan";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function paidOrder({ goods, zone, taxRate }) {
  const lines = goods.map((line, index) => ({
    ...line,
    id: index + 1,
    refundedQuantity: 0,
    refundedMinor: 0,
  }));
  const shop = { postageZones: [{ ...zone, countries: [] }], taxRate, countryTaxRates: {} };
  const price = quote(lines, { postageMode: "table" }, shop, { country: "DE" });
  return { id: 1, status: "paid", lines, refundedMinor: 0, ...price };
}

function carryOut(order, plan) {
  if (isEmptiedBy(order, plan)) order.status = "refunded";
  order.refundedMinor += plan.amountMinor;
  for (const { line, quantity, amountMinor } of plan.lines) {
    line.refundedQuantity += quantity;
    line.refundedMinor += amountMinor;
  }
}

function expectRefundsAddUp(order) {
  expect(sum(order.lines.map((line) => line.refundedMinor))).toBe(order.refundedMinor);
  for (const line of order.lines) {
    expect(line.refundedMinor).toBeGreaterThanOrEqual(0);
    expect(line.refundedMinor).toBeLessThanOrEqual(lineTotalMinor(order, line));
    expect(unitsLeft(line)).toBeGreaterThanOrEqual(0);
  }
}

test.each(["JPY", "EUR", "KWD"])("lines, postage, tax and refunds add up in %s", (currency) => {
  const digits = minorDigits(currency);
  const amount = fc.oneof(fc.nat(3), fc.nat(300 * 10 ** digits));
  const orders = fc.record({
    goods: fc.array(fc.record({ unitPriceMinor: amount, quantity: fc.integer({ min: 1, max: 4 }) }), {
      minLength: 1,
      maxLength: 4,
    }),
    zone: fc.record({ priceMinor: amount, freeFromMinor: fc.option(amount) }),
    taxRate: fc.nat(WHOLE_RATE),
  });
  const lines = fc.array(fc.record({ id: fc.integer({ min: 1, max: 4 }), quantity: fc.nat(2) }), {
    maxLength: 3,
  });
  const wish = fc.record({ lines, amountMinor: amount }, { requiredKeys: [] });
  const steps = fc.array(fc.oneof({ arbitrary: wish, weight: 4 }, fc.record({ withdraw: amount })));
  // As a spreadsheet or a provider reads them.
  const written = (amountMinor) => {
    const [whole, decimals = ""] = toDecimal(amountMinor, currency).split(".");
    expect(decimals).toHaveLength(digits);
    return Number(whole + decimals);
  };
  let refunds = 0;

  fc.assert(
    fc.property(orders, steps, (terms, steps) => {
      const order = paidOrder(terms);
      const { totalMinor, taxMinor, taxRate } = order;
      const parts = order.lines.map((line) => lineTotalMinor(order, line));
      expect(sum(terms.goods.map((line) => line.unitPriceMinor * line.quantity)) + order.postageMinor).toBe(
        totalMinor,
      );
      expect(sum(parts.map(written))).toBe(written(totalMinor));
      expect(Math.abs(taxMinor - (totalMinor * taxRate) / (WHOLE_RATE + taxRate))).toBeLessThan(0.500_001);
      expect(sum(includedTaxes(parts, taxRate).map(written))).toBe(taxMinor);

      for (const step of steps) {
        const plan = "withdraw" in step ? planWithdrawal(order, step.withdraw) : planRefund(order, step);
        if (plan.refused) continue;
        expect(plan.amountMinor).toBe(step.amountMinor ?? plan.amountMinor);
        carryOut(order, plan);
        expectRefundsAddUp(order);
        refunds++;
      }
      const rest = planRefund(order, {});
      if (!rest.refused) carryOut(order, rest);
      expectRefundsAddUp(order);
      expect([order.status, order.refundedMinor, sum(order.lines.map(unitsLeft))]).toEqual([
        "refunded",
        totalMinor,
        0,
      ]);
    }),
    { seed: 12, numRuns: 500 },
  );
  expect(refunds).toBeGreaterThan(500);
});

const hoodieAndShirts = () =>
  paidOrder({
    goods: [
      { unitPriceMinor: 4000, quantity: 1 },
      { unitPriceMinor: 1500, quantity: 2 },
    ],
    zone: { priceMinor: 500, freeFromMinor: null },
    taxRate: 0,
  });

test("a returned unit gets its price, and the last ones take the postage with them", () => {
  const order = hoodieAndShirts();
  const steps = [2, 1, 2].map((id) => {
    const plan = planRefund(order, { lines: [{ id, quantity: 1 }] });
    carryOut(order, plan);
    return [plan.amountMinor, order.status];
  });
  expect(steps).toEqual([
    [1500, "paid"],
    [4000, "paid"],
    [2000, "refunded"],
  ]);
});

test.each([
  [{ amountMinor: 7501 }, "tooMuchMoney"],
  [{ amountMinor: 0 }, "nothingToRefund"],
  [{ lines: [] }, "nothingToRefund"],
  [{ lines: [{ id: 2, quantity: 3 }] }, "tooManyUnits"],
  [{ lines: Array(2).fill({ id: 1, quantity: 1 }) }, "tooManyUnits"],
  [{ lines: [{ id: 9, quantity: 1 }] }, "tooManyUnits"],
])("the refund %j is refused: %s", (wish, refused) => {
  expect(planRefund(hoodieAndShirts(), wish)).toEqual({ refused });
});
