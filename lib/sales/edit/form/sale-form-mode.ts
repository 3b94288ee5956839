import { MAX_PAY_WINDOW_SECONDS } from "@/lib/base/bounds";
import { parseCount } from "@/lib/base/parse-count";
import { parseWallTime } from "@/lib/base/zoned-time";
import { DEFAULT_PAY_WINDOW_SECONDS, type SaleMode } from "@/lib/sales/sale";
import { type SaleForm, toPayWindow, UNIT_SECONDS } from "./sale-form";

// What the console's form works out about a draw while it is being typed. Safe in a browser.

function payWindowSeconds({ payWindow, payWindowUnit }: SaleForm): number | undefined {
  const read = parseCount(payWindow, { min: 1, max: MAX_PAY_WINDOW_SECONDS });
  return "count" in read ? read.count * UNIT_SECONDS[payWindowUnit] : undefined;
}

/** The time to pay follows the mode, unless the admin has set their own. */
export function withMode(form: SaleForm, mode: SaleMode): Partial<SaleForm> {
  const untouched = payWindowSeconds(form) === DEFAULT_PAY_WINDOW_SECONDS[form.mode];
  return { mode, ...(untouched && toPayWindow(DEFAULT_PAY_WINDOW_SECONDS[mode])) };
}

/** How often a unit is offered before the end if nobody pays. The last offer keeps its full time to pay. */
export function offerRounds(form: SaleForm): number | undefined {
  const [draw, end] = [parseWallTime(form.draw, form.timeZone), parseWallTime(form.end, form.timeZone)];
  const seconds = payWindowSeconds(form);
  if (!("value" in draw && "value" in end && seconds) || end.value <= draw.value) return undefined;
  return Math.ceil((end.value - draw.value) / (seconds * 1000));
}
