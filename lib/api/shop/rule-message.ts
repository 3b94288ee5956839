import type { Locale } from "@/lib/i18n/locales";
import { compileRules } from "@/lib/sales/admission";
import { ruleRefusals } from "@/lib/sales/rules/refusals";
import { readRules } from "@/lib/sales/sale-store";

/** Why a sale does not ship to an address. Not from the snapshot, since orders outlast their sale. */
export async function ruleMessage(saleId: number, kind: string, locale: Locale): Promise<string | undefined> {
  const admission = compileRules(await readRules(saleId, kind));
  return Array.isArray(admission) ? ruleRefusals(admission, locale)[kind] : undefined;
}
