/** Seldom shared by two people, so accounts that share one are taken for one person. */
const STRONG_KINDS = ["payer", "phone", "mailbox", "recipient", "browser"] as const;
/** Shared by neighbours, colleagues and a carrier's customers too. */
const WEAK_KINDS = ["domain", "building", "network"] as const;

/** The most telling first. */
export const SIGN_KINDS = [...STRONG_KINDS, ...WEAK_KINDS];

export type SignKind = (typeof SIGN_KINDS)[number];

/** One card, phone, building or the like, and the two or more accounts that have it. */
export type SharedSign = { kind: SignKind; userIds: number[] };

export function isStrong(kind: SignKind): boolean {
  return (STRONG_KINDS as readonly SignKind[]).includes(kind);
}

/** 53 bits, which a double holds exactly. A cryptographic hash would take a second for a large sale. */
function hashOf(text: string): number {
  let [high, low] = [0x9e3779b9, 0x811c9dc5];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 13;
    low = Math.imul(low ^ code, 0xc2b2ae35);
    low ^= low >>> 16;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Most signs are one account's alone, so they are kept as numbers: as text in maps they would fill the heap. */
export class Signs {
  readonly #byKind = new Map(
    SIGN_KINDS.map((kind) => [kind, { hashes: [] as number[], userIds: [] as number[] }]),
  );

  /** An empty value is no sign. All of one account's signs are added before the next account's. */
  add(userId: number, kind: SignKind, value: string): void {
    const own = this.#byKind.get(kind);
    if (!own || !value) return;
    own.hashes.push(hashOf(value));
    own.userIds.push(userId);
  }

  shared(kind: SignKind): SharedSign[] {
    const { hashes = [], userIds = [] } = this.#byKind.get(kind) ?? {};
    const sorted = new Float64Array(hashes).sort();
    const sharers = new Map<number, number[]>();
    for (let at = 1; at < sorted.length; at++)
      if (sorted[at] === sorted[at - 1]) sharers.set(sorted[at] as number, []);
    hashes.forEach((hash, at) => {
      const own = sharers.get(hash);
      if (own && own.at(-1) !== userIds[at]) own.push(userIds[at] as number);
    });
    return [...sharers.values()].filter((own) => own.length > 1).map((own) => ({ kind, userIds: own }));
  }
}
