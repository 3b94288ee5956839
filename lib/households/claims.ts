import { hash } from "node:crypto";
import type { Home } from "./home";
import { isSameHousehold, lookupKeys } from "./same-household";

/** The `orderId` of a claim that a place in a line makes. */
export const IN_LINE = 0;
const LOOKUP_LENGTH = 12;

export type Wish = { listingId: number; home: Home };

/** Says which home an account's order, or its place in line, is for. */
export type Claim = Wish & {
  userId: number;
  orderId: number;
  /** What the order still holds of the listing. For a place in line, 1 while it stands. */
  units: number;
};

const knownLookups = new WeakMap<Home, string[]>();

/** Remembered, because a checkout asks five times under the listing's lock. */
export function lookupsOf(home: Home): string[] {
  const lookups =
    knownLookups.get(home) ??
    lookupKeys(home).map((key) => hash("sha256", key, "base64url").slice(0, LOOKUP_LENGTH));
  knownLookups.set(home, lookups);
  return lookups;
}

/** The claims that a batch could meet, and those that it makes. */
export class Claims {
  readonly added: Claim[] = [];
  readonly #byKey = new Map<string, Claim[]>();

  constructor(stored: Claim[] = []) {
    for (const claim of stored) this.#index(claim);
  }

  #index(claim: Claim): void {
    for (const key of lookupsOf(claim.home)) this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), claim]);
  }

  add(claim: Claim): void {
    this.added.push(claim);
    this.#index(claim);
  }

  of({ listingId, home }: Wish): Claim[] {
    const near = new Set(lookupsOf(home).flatMap((key) => this.#byKey.get(key) ?? []));
    return [...near].filter((claim) => claim.listingId === listingId && isSameHousehold(claim.home, home));
  }

  /** In the household's orders, but for one that is being changed. */
  unitsOrdered(wish: Wish, exceptOrderId = IN_LINE): number {
    return this.of(wish)
      .filter(({ orderId }) => orderId !== IN_LINE && orderId !== exceptOrderId)
      .reduce((sum, { units }) => sum + units, 0);
  }

  hasAnotherInLine(wish: Wish, userId: number): boolean {
    return this.of(wish).some(
      (claim) => claim.orderId === IN_LINE && claim.userId !== userId && claim.units > 0,
    );
  }
}
