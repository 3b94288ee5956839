/** The server's clock is `Date.now() + offsetMs`, give or take `errorMs`. */
export type ClockReading = { offsetMs: number; errorMs: number };

/** The server read its clock somewhere within the round trip, so the middle is the best guess. */
export function readClock(serverNow: number, receivedAt: number, roundTripMs: number): ClockReading {
  return { offsetMs: serverNow + roundTripMs / 2 - receivedAt, errorMs: roundTripMs / 2 };
}

/** The more exact of the two, unless they cannot both be true: then the browser's clock has moved. */
export function betterReading(known: ClockReading | undefined, fresh: ClockReading): ClockReading {
  if (!known || fresh.errorMs <= known.errorMs) return fresh;
  return Math.abs(fresh.offsetMs - known.offsetMs) > fresh.errorMs + known.errorMs ? fresh : known;
}

const WATCH_MS = 500;
const JUMP_MS = 500;

/** Calls back when the wall clock leaps against the steady one: it was set, or the machine slept. Returns how to stop. */
export function watchForClockJumps(onJump: () => void): () => void {
  let gapMs = Date.now() - performance.now();
  const timer = setInterval(() => {
    const newGapMs = Date.now() - performance.now();
    if (Math.abs(newGapMs - gapMs) < JUMP_MS) return;
    gapMs = newGapMs;
    onJump();
  }, WATCH_MS);
  return () => clearInterval(timer);
}
