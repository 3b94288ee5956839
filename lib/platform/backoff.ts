const FIRST_WAIT_MS = 1000;

/** A second after the first failure, and twice as long after each further one. */
export function backoffMs(earlierFailures: number, longestMs: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** earlierFailures, longestMs);
}

/** Tells when something that keeps failing may be tried again. */
export class Backoff {
  #failures = 0;
  #waitsUntil = 0;

  constructor(private readonly longestMs: number) {}

  get isFailing(): boolean {
    return this.#failures > 0;
  }

  get isWaiting(): boolean {
    return Date.now() < this.#waitsUntil;
  }

  record({ failed }: { failed: boolean }): void {
    this.#waitsUntil = failed ? Date.now() + backoffMs(this.#failures, this.longestMs) : 0;
    this.#failures = failed ? this.#failures + 1 : 0;
  }
}
