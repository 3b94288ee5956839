import { useState } from "react";
import { useMe } from "@/components/me/me-provider";
import type { Refusal } from "./answers";

/** The last refusal, until its cause is known to be gone: the shopper may log in again in another tab. */
export function useRefusal(): [Refusal | undefined, (refusal: Refusal | undefined) => void] {
  const { me } = useMe();
  const [refusal, setRefusal] = useState<Refusal>();
  const [seen, setSeen] = useState(me);
  if (me !== seen) {
    setSeen(me);
    if (me?.user && refusal?.code === "LOGIN_REQUIRED") setRefusal(undefined);
  }
  return [refusal, setRefusal];
}
