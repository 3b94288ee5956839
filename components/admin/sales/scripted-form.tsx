import type { ComponentProps, ReactNode } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";

/** Disabled until the page's scripts run, because what is typed or clicked before then would be lost. */
export function ScriptedForm({ children, ...props }: ComponentProps<"form">): ReactNode {
  return (
    <form noValidate {...props}>
      <fieldset disabled={!useHydrated()} className="contents">
        {children}
      </fieldset>
    </form>
  );
}
