"use client";

import type { ReactNode } from "react";
import { FullLoad } from "@/components/account/full-load";
import { useEntryQuery } from "./use-entry-query";

/** Takes somebody who is logged in to where they were going. */
export function GoOn(): ReactNode {
  return <FullLoad path={useEntryQuery().destination} />;
}
