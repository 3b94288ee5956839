import { afterEach, expect, test, vi } from "vitest";
import { pressBuy } from "./press-buy";

afterEach(() => void vi.useRealTimers());

test.each([
  [true, "OK", "OK", "enter"],
  [true, "IN_STOCK", "OK", "enter buy"],
  [true, "HOUSEHOLD_LIMIT", "OK", "enter"],
  [false, "OK", "DRAW_ONLY", "buy enter"],
  [false, "OK", "SOLD_OUT", "buy"],
  [true, "IN_STOCK", "DRAW_ONLY", "enter buy enter buy enter buy"],
])(
  "entering first: %s, with the answers %s and %s, a press sends: %s",
  async (first, entered, bought, all) => {
    vi.useFakeTimers();
    const sent: string[] = [];
    const way = (name: string, code: string) => async () => sent.push(name) && { code };
    const pressed = pressBuy({ enter: way("enter", entered), buy: way("buy", bought) }, first);
    await vi.runAllTimersAsync();
    await pressed;
    expect(sent.join(" ")).toBe(all);
  },
);
