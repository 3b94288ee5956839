import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False until the page's scripts run. A control that needs them stays disabled so long, and loses no click. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
