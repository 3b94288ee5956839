import type { Address } from "@/lib/base/address";
import { compileRules, firstFailedRule } from "@/lib/sales/admission";
import { readRules } from "@/lib/sales/sale-store";

const KINDS = ["country", "city"] as const;

/** The first rule that an address fails. What an order's `earlier` address had already is not judged again. */
export type DestinationCheck = (
  address: Address,
  earlier?: Address | null,
) => (typeof KINDS)[number] | undefined;

/** The sale's rules on where it ships, as they are now. Not from the snapshot, since orders outlast their sale. */
export async function readDestinationRules(saleId: number): Promise<DestinationCheck> {
  const rules = await Promise.all(KINDS.map(async (kind) => compileRules(await readRules(saleId, kind))));
  return (address, earlier) =>
    KINDS.find((kind, index) => {
      const admission = rules[index];
      if (address[kind] === earlier?.[kind]) return false;
      return !Array.isArray(admission) || firstFailedRule(admission, address, Date.now());
    });
}
