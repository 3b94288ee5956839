import { useState } from "react";
import { useReload } from "@/components/orders/use-view";
import { callShop } from "@/components/shell/call-shop";
import type { Refusal } from "./answers";
import { useRefusal } from "./use-refusal";

type Release = { pending: boolean; refusal: Refusal | undefined; release: (path: string) => void };

/** Drops a hold or cancels an order by its route, and then shows the page as things are. */
export function useRelease(): Release {
  const { reload, reloading } = useReload();
  const [refusal, setRefusal] = useRefusal();
  const [sending, setSending] = useState(false);
  const pending = sending || reloading;
  async function release(path: string): Promise<void> {
    if (pending) return;
    setRefusal(undefined);
    setSending(true);
    const { answer } = await callShop<Refusal>(path, {});
    setSending(false);
    if (answer.code === "OK") reload();
    else setRefusal(answer);
  }
  return { pending, refusal, release };
}
