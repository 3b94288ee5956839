import type { Address } from "@/lib/base/address";

/**
 * The address by which a shopper is counted in a sale with a limit per household: null while they have none, and
 * `exempt` once the merchant has let them through.
 */
export type Household = Address | null | "exempt";

export function householdOf(
  shopper: { ownHousehold: boolean; address: Address | null },
  shipTo?: Address,
): Household {
  return shopper.ownHousehold ? "exempt" : (shipTo ?? shopper.address);
}
