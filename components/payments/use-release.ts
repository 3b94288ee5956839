import { useRouter } from "next/navigation";
import { useState, useTransition } from "react";
import type { Refusal } from "./answers";
import { callShop } from "./call-shop";

type Release = { pending: boolean; refusal: Refusal | undefined; release: (path: string) => void };

/** Drops a hold or cancels an order by its route, and then shows the page as things are. */
export function useRelease(): Release {
  const router = useRouter();
  const [refusal, setRefusal] = useState<Refusal>();
  const [pending, start] = useTransition();
  function release(path: string): void {
    if (pending) return;
    setRefusal(undefined);
    start(async () => {
      const { answer } = await callShop<Refusal>(path, {});
      if (answer.code === "OK") start(router.refresh);
      else setRefusal(answer);
    });
  }
  return { pending, refusal, release };
}
