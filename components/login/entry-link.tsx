"use client";

import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { useEntryQuery } from "./use-entry-query";

/** From one way into an account to another, handing on where to return to. */
export function EntryLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const { next } = useEntryQuery();
  return (
    <Link href={next ? `${href}?${new URLSearchParams({ next })}` : href} className="text-link">
      {children}
    </Link>
  );
}
