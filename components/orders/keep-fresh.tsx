"use client";

import { useRouter } from "next/navigation";
import { useRef } from "react";
import { usePoll } from "@/components/me/use-poll";
import { useSecondsUntil } from "@/components/me/use-seconds-until";
import { callShop } from "@/components/shell/call-shop";

/** Each time is a render of a personal page, of which the shop makes only a few at once. */
const PENDING_MS = 60_000;
const OVERDUE_MS = 5000;

type Props = {
  /** Something on the page is still to be decided. */
  pending: boolean;
  /** The next instant at which something is. */
  deadline: number | undefined;
};

/** Renders a list anew when its tab comes back into view, after its deadline, and now and then while it may change. */
export function KeepFresh({ pending, deadline }: Props): null {
  const router = useRouter();
  const overdue = useSecondsUntil(deadline ?? 0) === 0 && deadline !== undefined;
  const key = `${pending} ${overdue}`;
  const polledKey = useRef<string>(undefined);
  usePoll(key, async (stale) => {
    const isFirst = polledKey.current !== key;
    polledKey.current = key;
    // A refresh that fails would leave the page for the browser's error page.
    const reached = !isFirst && (await callShop("/api/me")).status === 200;
    if (reached && !stale.aborted) router.refresh();
    return overdue ? OVERDUE_MS : pending ? PENDING_MS : undefined;
  });
  return null;
}
