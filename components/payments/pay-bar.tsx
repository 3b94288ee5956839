import type { ReactNode } from "react";

/** The pay button and what it answered. On a phone they stay at the bottom of the screen. */
export function PayBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      data-buy-bar
      className="inset-x-0 bottom-0 z-10 flex flex-col gap-3 max-md:fixed max-md:max-h-[60dvh] max-md:overflow-y-auto max-md:border-t max-md:bg-surface max-md:px-4 max-md:py-3 max-md:shadow-raised"
    >
      {children}
    </div>
  );
}
