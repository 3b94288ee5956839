import { useSyncExternalStore } from "react";

const neverChanges = () => () => {};

/** False until the page's scripts run. A control that needs them stays disabled so long, and loses no click. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
