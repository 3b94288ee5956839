import { useCallback, useLayoutEffect, useState } from "react";
import { recall, remember } from "./tab-storage";

/** State that outlasts a reload, and a phone that drops the tab while its owner reads their mail. */
export function useRemembered<T extends object>(slot: string): [T | undefined, (value?: T) => void] {
  const [value, setValue] = useState<T>();
  useLayoutEffect(() => setValue(recall<T>(slot)), [slot]);
  const change = useCallback(
    (next?: T) => {
      remember(slot, next);
      setValue(next);
    },
    [slot],
  );
  return [value, change];
}
