import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "@/lib/platform/mysql/db";
import { compileRules } from "@/lib/sales/admission";
import type { RuleConfig } from "@/lib/sales/rules/rule";
import type { Sale } from "@/lib/sales/sale";
import { readRules } from "@/lib/sales/sale-store";
import { lockSaleRow } from "@/lib/stock/locks";
import type { SaleProblem } from "./sale-terms";

/** `sameAsRevision` is the revision of the sale's rules that they do not differ from, if there is one. */
type NormalRules = { rules: RuleConfig[]; sameAsRevision?: number };

/** Before any lock is taken, because a rule can be a list of 10 MB. */
export async function normalizeRules(typed: RuleConfig[], sale?: Sale): Promise<NormalRules | SaleProblem> {
  const admission = compileRules(typed);
  if (!Array.isArray(admission)) return { code: "BAD_RULE", ...admission };
  const rules = admission.map(({ rule, normal }) => ({ kind: rule.kind, value: normal }));
  const same = sale && isDeepStrictEqual(await readRules(sale.id), rules);
  return { rules, sameAsRevision: same ? sale.rulesRevision : undefined };
}

export async function writeRules(tx: Transaction, saleId: number, rules: RuleConfig[]): Promise<void> {
  await tx.saleRule.createMany({ data: rules.map((rule, position) => ({ ...rule, saleId, position })) });
}

/** Returns whether they differed. Buyers see no change until the commit, so this leaves the listings unlocked. */
export async function replaceRules(tx: Transaction, saleId: number, normal: NormalRules): Promise<boolean> {
  await lockSaleRow(tx, saleId);
  const sale = await tx.sale.findUnique({ where: { id: saleId }, select: { rulesRevision: true } });
  if (sale?.rulesRevision === normal.sameAsRevision) return false;
  await tx.saleRule.deleteMany({ where: { saleId } });
  await writeRules(tx, saleId, normal.rules);
  return true;
}
