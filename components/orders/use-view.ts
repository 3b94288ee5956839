import { createContext, use, useMemo, useRef, useState } from "react";
import { usePoll } from "@/components/me/use-poll";
import { callShop } from "@/components/shell/call-shop";

/** Loads are numbered. `ask` starts another and returns its number, and `done` is that of the last one answered. */
type Loads = { ask: () => number; done: number };

export const LoadsContext = createContext<Loads>({ ask: () => 0, done: 0 });

/** Loads the page's JSON again. `reloading` lasts until the page shows the answer to this component's own call. */
export function useReload(): { reload: () => void; reloading: boolean } {
  const { ask, done } = use(LoadsContext);
  const [asked, setAsked] = useState(0);
  return { reload: () => setAsked(ask()), reloading: done < asked };
}

export type Trouble = "busy" | "unreachable";

type Outcome<View> = {
  /** Undefined until the shop has answered. */
  view?: View | { show: "notFound" } | { show: "login" };
  /** Why the latest load has no answer yet. */
  trouble?: Trouble;
};

/** A route's JSON, asked for again and again until the shop answers. `urlOf` is called in the browser only. */
export function useView<View extends { show: string }>(
  urlOf: () => string,
): Outcome<View> & { loads: Loads } {
  const count = useRef(1);
  const [wanted, setWanted] = useState(1);
  const [{ done, ...outcome }, setOutcome] = useState<Outcome<View> & { done: number }>({ done: 0 });

  usePoll(done < wanted ? String(wanted) : null, async (stale) => {
    const { status, answer } = await callShop<View | { code: string }>(urlOf());
    if (stale.aborted) return undefined;
    if (!("code" in answer)) setOutcome({ done: wanted, view: answer });
    else if (answer.code === "NOT_FOUND") setOutcome({ done: wanted, view: { show: "notFound" } });
    // A page that is open stays, with what was typed into it. Its buttons offer the login.
    else if (answer.code === "LOGIN_REQUIRED")
      setOutcome(({ view }) => ({ done: wanted, view: view ?? { show: "login" } }));
    else {
      setOutcome((last) => ({ ...last, trouble: status === 503 || status === 429 ? "busy" : "unreachable" }));
      throw new Error(answer.code);
    }
    return undefined;
  });

  const loads = useMemo(() => {
    const ask = (): number => {
      setWanted(++count.current);
      return count.current;
    };
    return { ask, done };
  }, [done]);
  return { ...outcome, loads };
}
