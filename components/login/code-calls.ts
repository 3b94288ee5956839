import { callShop } from "@/components/shell/call-shop";
import type { CodeAnswer, CodeBody, ContactAnswer, VerifyAnswer, VerifyBody } from "@/lib/base/login-wire";
import { backOff, MAX_BUSY_TRIES } from "./patience";
import { canSolve, MAX_CHALLENGES, solve } from "./solve-challenge";

/** What a call is doing, while it takes longer than usual. */
export type Delay = "busy" | "solving";

export type Caller = { signal: AbortSignal; onDelay: (delay: Delay) => void };

/** Where six digits go: to log in, or to give the account an email or a phone. */
export type ProofRoute = "/api/login/verify" | "/api/account/contact";

type Coded = { code: string; waitMs?: number };

/** Sends again while the shop is busy. Throws if it did not answer, since it may then have done as asked. */
async function post<Answer extends Coded>(url: string, body: object, caller: Caller): Promise<Answer> {
  for (let tries = 1; ; tries++) {
    const reply = await callShop<Answer>(url, body);
    // A proxy in front of a shop that restarts answers in HTML.
    const answer = ((reply.status ?? 0) >= 500 ? { code: "BUSY" } : reply.answer) as Answer;
    if (answer.code === "NO_ANSWER") throw new Error(`${url} did not answer`);
    const isBusy = answer.code === "BUSY" || (answer.code === "RATE_LIMITED" && answer.waitMs === undefined);
    if (!isBusy || tries === MAX_BUSY_TRIES) return answer;
    caller.onDelay("busy");
    await backOff(tries, caller.signal);
  }
}

/** The answer is CHALLENGE only if this browser could not meet it. */
export async function askForCode(body: CodeBody, caller: Caller): Promise<CodeAnswer> {
  let solution: string | undefined;
  for (let solved = 0; ; solved++) {
    const answer = await post<CodeAnswer>("/api/login/code", { ...body, solution }, caller);
    if (answer.code !== "CHALLENGE" || solved === MAX_CHALLENGES || !canSolve()) return answer;
    caller.onDelay("solving");
    solution = await solve(answer.challenge, caller.signal);
  }
}

export function sendDigits(
  route: ProofRoute,
  body: VerifyBody,
  caller: Caller,
): Promise<VerifyAnswer | ContactAnswer> {
  return post(route, body, caller);
}
