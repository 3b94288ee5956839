import { type ReactNode, useEffect, useState } from "react";

/** The bar comes where the last page's button was, so the second half of a double tap must not reach it. */
const DOUBLE_TAP_MS = 500;

/** The pay button and what it answered. On a phone they stay at the bottom of the screen. */
export function PayBar({ children }: { children: ReactNode }): ReactNode {
  const [isNew, setIsNew] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setIsNew(false), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div
      data-buy-bar
      className={`inset-x-0 bottom-0 z-10 flex flex-col gap-3 max-md:fixed max-md:max-h-[60dvh] max-md:overflow-y-auto max-md:border-t max-md:bg-surface max-md:px-4 max-md:py-3 max-md:shadow-raised ${isNew ? "max-md:*:pointer-events-none" : ""}`}
    >
      {children}
    </div>
  );
}
