import { toDecimal } from "@/lib/base/money";
import { parseCount } from "@/lib/base/parse-count";
import { parseMoney } from "@/lib/base/parse-money";
import { parseWallTime, toWallTime } from "@/lib/base/zoned-time";
import type { Sale } from "./sale";
import type { FormProblem, FormProblems, ShopUnits, Slot } from "./sale-form";

type Window = Pick<Sale, "startTime" | "endTime">;

/**
 * Reads typed values and gathers the first problem of each field. A refused number reads as NaN.
 * A field that still shows its `stored` value keeps it: the stock API sets values that cannot be typed,
 * such as milliseconds, or a time in the hour that daylight saving repeats.
 */
export class FieldReader {
  readonly problems: FormProblems = {};

  constructor(private readonly units: ShopUnits) {}

  get refused(): boolean {
    return Object.keys(this.problems).length > 0;
  }

  refuse(field: string, problem: FormProblem): number {
    this.problems[field] ??= problem;
    return Number.NaN;
  }

  text(field: string, typed: string, maxLength: number): string {
    const text = typed
      .toWellFormed()
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim();
    if (!text) this.refuse(field, { code: "required" });
    if ([...text].length > maxLength) this.refuse(field, { code: "too-long", units: maxLength });
    return text;
  }

  count(field: string, typed: string, [min, max]: [number, number], stored?: number): number {
    if (stored !== undefined && typed === String(stored)) return stored;
    const read = parseCount(typed, { min, max });
    return "count" in read ? read.count : this.refuse(field, { code: "count", ...read, min, max });
  }

  money(field: string, typed: string, stored?: number): number {
    const { currency } = this.units;
    if (stored !== undefined && typed === toDecimal(stored, currency)) return stored;
    const read = parseMoney(typed, currency);
    return "amountMinor" in read ? read.amountMinor : this.refuse(field, { code: "money", ...read });
  }

  /** Its fields are `start` and `end`, after `prefix`. */
  slot(prefix: string, { start, end }: Slot, stored?: Window): Window {
    const startTime = this.time(`${prefix}start`, start, stored?.startTime);
    const endTime = this.time(`${prefix}end`, end, stored?.endTime);
    if (endTime <= startTime) this.refuse(`${prefix}end`, { code: "END_BEFORE_START" });
    if (endTime <= Date.now() && endTime !== stored?.endTime)
      this.refuse(`${prefix}end`, { code: "end-passed" });
    return { startTime, endTime };
  }

  /** Its field is `draw`. */
  drawTime(typed: string, stored?: number): number {
    const time = this.time("draw", typed, stored);
    return time <= Date.now() && time !== stored ? this.refuse("draw", { code: "draw-passed" }) : time;
  }

  private time(field: string, typed: string, stored?: number): number {
    const { timeZone } = this.units;
    if (stored !== undefined && typed === toWallTime(stored, timeZone)) return stored;
    const read = parseWallTime(typed, timeZone);
    return "value" in read ? read.value : this.refuse(field, { code: read.refused });
  }
}
