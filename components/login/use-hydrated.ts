import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False in the server's copy of a page, and until its scripts have taken it over. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
