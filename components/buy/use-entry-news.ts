import { useEffect, useEffectEvent } from "react";
import { useMe } from "@/components/me/me-provider";
import { useLiveSale } from "@/components/sale/live-sale";
import type { Standing } from "./standing/standing";

/** The shortest wait, and what each entry of the sale adds at most, which spreads a crowd's requests. */
const PACES = {
  /** Entrants all want their result in the same second. They ask about 2,000 times a second. */
  result: { minMs: 1000, msPerEntry: 0.5 },
  /** Before a draw, only the merchant's removing an entry is news. */
  removal: { minMs: 5000, msPerEntry: 20 },
};

/** Asks about entries that have no place in line yet, or whose turn has come. The me provider follows the others. */
export function useEntryNews({ name, entries }: Standing): void {
  const { me, refreshMe } = useMe();
  const { items, mode } = useLiveSale();
  const has = (wanted: string): boolean => entries.some(({ outcome }) => outcome === wanted);
  const awaitsDraw = mode === "draw" && has("entered");
  const pace = has("drawing") || name === "next" ? PACES.result : awaitsDraw && PACES.removal;
  const crowd = useEffectEvent(() => items.reduce((sum, item) => sum + item.waiting, 0));
  useEffect(() => {
    // A hidden tab asks when it comes back into view.
    if (!pace || !me || document.hidden) return;
    // From each answer: asking again sooner would drop one that is slow to come.
    const timer = setTimeout(refreshMe, pace.minMs + Math.random() * crowd() * pace.msPerEntry);
    return () => clearTimeout(timer);
  }, [pace, me, refreshMe]);
}
