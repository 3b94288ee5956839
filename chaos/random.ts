import { createHash } from "node:crypto";

/** A stream of choices that depends only on the seed and its name. Timing still differs from run to run. */
export class Random {
  #draws = 0;

  constructor(private readonly name: string) {}

  fork(name: string | number): Random {
    return new Random(`${this.name}/${name}`);
  }

  /** From `min` to `max`, both included. */
  int(min: number, max: number): number {
    return (
      min +
      (createHash("md5")
        .update(`${this.name}#${this.#draws++}`)
        .digest()
        .readUInt32BE() %
        (max - min + 1))
    );
  }

  chance(percent: number): boolean {
    return this.int(1, 100) <= percent;
  }

  pick<T>(values: readonly T[]): T {
    return values[this.int(0, values.length - 1)] as T;
  }

  shuffled<T>(values: readonly T[]): T[] {
    const rest = [...values];
    return values.map(() => rest.splice(this.int(0, rest.length - 1), 1)[0] as T);
  }
}
