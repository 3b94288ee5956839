import { useCallback, useSyncExternalStore } from "react";
import { useMe } from "./me-provider";

/** Whole seconds until an instant on the server's clock: 0 from that very instant, undefined until the clock is known. */
export function useSecondsUntil(instant: number): number | undefined {
  const { clockOffsetMs } = useMe();
  const localInstant = clockOffsetMs === undefined ? undefined : instant - clockOffsetMs;
  const subscribe = useCallback(
    (onTick: () => void) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const tick = (): void => {
        const leftMs = (localInstant ?? 0) - Date.now();
        onTick();
        if (leftMs > 0) timer = setTimeout(tick, leftMs % 1000 || 1000);
      };
      tick();
      return () => clearTimeout(timer);
    },
    [localInstant],
  );
  return useSyncExternalStore(
    subscribe,
    () =>
      localInstant === undefined ? undefined : Math.max(0, Math.ceil((localInstant - Date.now()) / 1000)),
    () => undefined,
  );
}
