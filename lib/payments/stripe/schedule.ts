const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const SHORTEST_WAIT_MS = 2 * SECOND;

/** Stripe takes 30 minutes to 24 hours, by its own clock. A hold that ends sooner expires the session itself. */
export function sessionEnd(payBy: number, now: number): number {
  return Math.min(Math.max(payBy, now + 35 * MINUTE), now + 23 * HOUR);
}

/** Ever less often as a thing grows old. */
export function nextLook(since: number, now: number): number {
  return now + Math.min(Math.max((now - since) / 4, SHORTEST_WAIT_MS), HOUR);
}

/** The same, but more often again as the hold runs out, so that a payment made in time is seen in time. */
export function nextPoll(createdAt: number, payBy: number, now: number): number {
  const halfway = now + Math.max((payBy - now) / 2, SECOND);
  return Math.min(nextLook(createdAt, now), payBy > now ? halfway : Infinity);
}

export function nextRefundTry(attempts: number, now: number): number {
  return now + Math.min(2 ** attempts * SECOND, 6 * HOUR);
}
