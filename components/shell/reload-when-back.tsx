"use client";

import { useState } from "react";
import { usePoll } from "@/components/me/use-poll";

const POLL_MS = 30_000;
/** The page has only just been found missing. */
const FIRST_POLL_MS = 2000;
const SALE_PATH = /^\/\w+\/sales\/\d/;

/** On the page for what does not exist. A sale that was hidden may be shown again. */
export function ReloadWhenBack(): null {
  const [openedAt] = useState(Date.now);
  usePoll("missing", async () => {
    if (!SALE_PATH.test(location.pathname)) return undefined;
    const isDue = Date.now() > openedAt + FIRST_POLL_MS;
    if (isDue && (await fetch(location.pathname, { method: "HEAD", cache: "no-store" })).ok)
      location.reload();
    return POLL_MS;
  });
  return null;
}
