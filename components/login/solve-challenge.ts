import type { Challenge } from "altcha-lib";

/** One that is refused although it was solved has expired or been spent, which does not happen time after time. */
export const MAX_CHALLENGES = 3;

/** Browsers keep their cryptography from pages on plain http. */
export function canSolve(): boolean {
  return crypto.subtle !== undefined;
}

/** The `solution` that the shop takes. The browser derives the keys on other threads, so the page stays usable. */
export async function solve(challenge: Challenge, signal: AbortSignal): Promise<string> {
  const [{ solveChallenge }, { deriveKey }] = await Promise.all([
    import("altcha-lib"),
    import("altcha-lib/algorithms/web/pbkdf2"),
  ]);
  signal.throwIfAborted();
  const controller = new AbortController();
  signal.addEventListener("abort", () => controller.abort(), { once: true });
  // No time limit: a phone stops the page for as long as another app is in front.
  const solution = await solveChallenge({ challenge, deriveKey, controller, timeout: 0 });
  signal.throwIfAborted();
  return btoa(JSON.stringify({ challenge, solution }));
}
