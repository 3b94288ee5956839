const FIRST_PAUSE_MS = 250;
/** Short, because shoppers are waiting for their codes when the server comes back. */
const LONGEST_PAUSE_MS = 5000;

const FIRST_GAP_MS = 20;
const LONGEST_GAP_MS = 1500;
/** Timers are too coarse for less. */
const SHORTEST_GAP_MS = 2;
/** What is left of the gap after each message that is taken. */
const GAP_DECAY = 0.9;
const GAP_KEPT_MS = 10_000;

/**
 * When the next message may start. A failure brings a pause, which doubles while one probe after another fails.
 * A deferral also doubles a gap between messages, which each success narrows, so the pace settles near a rate limit.
 */
export class Pace {
  #pauses = 0;
  #gapMs = 0;
  #deferredAt = 0;
  #nextAt = 0;

  get isFailing(): boolean {
    return this.#pauses > 0;
  }

  waitMs(now: number): number {
    return this.#nextAt - now;
  }

  started(now: number): void {
    if (now - this.#deferredAt > GAP_KEPT_MS) this.#gapMs = 0;
    // Others wait for a probe's answer, unless it hangs.
    this.#nextAt = now + (this.isFailing ? LONGEST_PAUSE_MS : this.#gapMs);
  }

  succeeded(now: number): void {
    this.#gapMs = this.#gapMs < SHORTEST_GAP_MS ? 0 : this.#gapMs * GAP_DECAY;
    if (this.isFailing) this.#nextAt = now + this.#gapMs;
    this.#pauses = 0;
  }

  /** The last deferral seems to have been about its message, and no rate limit. */
  takeBackWidening(): void {
    this.#gapMs /= 2;
  }

  /** The answer did not tell whether the server works, so another probe may go. */
  undecided(now: number): void {
    if (this.isFailing) this.#nextAt = now;
  }

  failed(now: number, { deferred }: { deferred: boolean }): void {
    if (deferred) {
      this.#deferredAt = now;
      if (!this.isFailing) this.#gapMs = Math.min(Math.max(2 * this.#gapMs, FIRST_GAP_MS), LONGEST_GAP_MS);
    }
    this.#nextAt = now + Math.min(FIRST_PAUSE_MS * 2 ** this.#pauses, LONGEST_PAUSE_MS);
    this.#pauses++;
  }
}
