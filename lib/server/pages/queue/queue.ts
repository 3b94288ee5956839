import type { Place } from "./places";

/** Whoever is let go comes back within this, and meanwhile counts among those ahead. */
const AWAY_MS = 3000;
/** Whoever would have a turn this soon is near the head: they might miss it while they are away. */
const NEAR_MS = 3000;
const RECHECK_MS = 1000;

export type Outcome =
  /** `done` gives the slot back. */
  | { kind: "turn"; done: () => void }
  | { kind: "letGo" | "noRoom"; ahead: number }
  /** The same place was shown again, by a newer request. */
  | { kind: "displaced" }
  | { kind: "hungUp" };

export type Stay = {
  /** How much of the room it takes. */
  weight: number;
  /** When it is let go, unless it is near the head. */
  holdMs: number;
  maxHoldMs: number;
  signal: AbortSignal;
};

/** `settle` is unset while its holder is away. */
type Entry = { place: Place; weight: number; timer?: NodeJS.Timeout; settle?: (outcome: Outcome) => void };

/** Hands out a few slots strictly in the order of places. When the room runs out, the last in that order must go. */
export class Queue {
  readonly #entries: Entry[] = [];
  readonly #slots: number;
  readonly #near: number;
  #room: number;
  #running = 0;
  #recentTurns: number[] = [];

  /** The first `near` count as near the head, however slowly the queue has moved so far. */
  constructor({ slots, near, room }: { slots: number; near: number; room: number }) {
    this.#slots = slots;
    this.#near = near;
    this.#room = room;
  }

  wait(place: Place, { weight, holdMs, maxHoldMs, signal }: Stay): Promise<Outcome> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve({ kind: "hungUp" });
      const index = this.#indexOf(place);
      const earlier = this.#find(place, index);
      if (earlier) this.#remove(earlier, { kind: "displaced" });

      const hangUp = (): void => this.#remove(entry, { kind: "hungUp" });
      const latestAt = Date.now() + maxHoldMs;
      const entry: Entry = {
        place,
        weight,
        timer: setTimeout(() => this.#letGo(entry, latestAt), Math.min(holdMs, maxHoldMs)),
        settle: (outcome) => {
          entry.settle = undefined;
          signal.removeEventListener("abort", hangUp);
          resolve(outcome);
        },
      };
      signal.addEventListener("abort", hangUp);
      this.#entries.splice(index, 0, entry);
      this.#room -= weight;
      this.#passOn();
      this.#makeRoom();
    });
  }

  /** How many would be served before `place`, counting those who are being served. */
  ahead(place: Place): number {
    return this.#running + this.#indexOf(place);
  }

  /** From now on nobody is held. */
  close(): void {
    this.#room = Number.NEGATIVE_INFINITY;
    this.#makeRoom();
  }

  #indexOf({ order }: Place): number {
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#entries[middle] as Entry).place.order < order) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Two workers may have given out the same time. */
  #find({ id, order }: Place, from: number): Entry | undefined {
    for (let index = from; this.#entries[index]?.place.order === order; index++)
      if (this.#entries[index]?.place.id === id) return this.#entries[index];
    return undefined;
  }

  #remove(entry: Entry, outcome: Outcome): void {
    clearTimeout(entry.timer);
    this.#entries.splice(this.#entries.indexOf(entry), 1);
    this.#room += entry.weight;
    entry.settle?.(outcome);
  }

  #makeRoom(): void {
    for (let last = this.#entries.at(-1); last && this.#room < 0; last = this.#entries.at(-1))
      this.#remove(last, { kind: "noRoom", ahead: this.ahead(last.place) });
  }

  #letGo(entry: Entry, latestAt: number): void {
    const index = this.#entries.indexOf(entry);
    const isNear = index < Math.max(this.#near, this.#turnsLately().length);
    if (isNear && Date.now() < latestAt) {
      entry.timer = setTimeout(() => this.#letGo(entry, latestAt), RECHECK_MS);
      return;
    }
    entry.settle?.({ kind: "letGo", ahead: this.#running + index });
    entry.timer = setTimeout(() => this.#remove(entry, { kind: "hungUp" }), AWAY_MS);
  }

  #turnsLately(): number[] {
    this.#recentTurns = this.#recentTurns.filter((at) => at > Date.now() - NEAR_MS);
    return this.#recentTurns;
  }

  #passOn(): void {
    const next = this.#running < this.#slots && this.#entries.find((entry) => entry.settle);
    if (!next) return;
    this.#running++;
    this.#turnsLately().push(Date.now());
    const done = (): void => {
      this.#running--;
      this.#passOn();
    };
    this.#remove(next, { kind: "turn", done });
  }
}
