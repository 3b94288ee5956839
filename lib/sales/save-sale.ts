import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "@/lib/infra/db";
import { compileRules } from "./admission";
import { commitToSecret, readDrawStage } from "./draw-store";
import { type EditResult, editSale, recordSaleEvent } from "./edit";
import type { RuleConfig } from "./rules/rule";
import type { ListedSale } from "./sale";
import { statusAction } from "./sale-status";
import { readRules } from "./sale-store";
import { type SaleProblem, type SaleTerms, termsProblem } from "./sale-terms";
import { writeListings } from "./write-listings";

const FIELDS = [
  "name",
  "startTime",
  "endTime",
  "storefront",
  "mode",
  "drawTime",
  "payWindowSeconds",
  "postageMinor",
] as const;

function saleColumns(terms: SaleTerms) {
  const { name, status, storefront, mode, payWindowSeconds, postageMinor } = terms;
  return {
    ...{ name, status, storefront, mode, payWindowSeconds, postageMinor },
    startTime: new Date(terms.startTime),
    endTime: new Date(terms.endTime),
    drawTime: terms.drawTime === null ? null : new Date(terms.drawTime),
  };
}

/** Returns whether they differ from the stored ones. */
async function writeRules(tx: Transaction, saleId: number, rules: RuleConfig[]): Promise<boolean> {
  if (isDeepStrictEqual(await readRules(saleId, tx), rules)) return false;
  await tx.saleRule.deleteMany({ where: { saleId } });
  await tx.saleRule.createMany({
    data: rules.map(({ kind, value }, position) => ({ saleId, position, kind, value })),
  });
  return true;
}

async function write(
  tx: Transaction,
  current: ListedSale | undefined,
  given: SaleTerms,
  actor: string,
): Promise<number | SaleProblem> {
  const terms = { ...given, drawTime: given.mode === "draw" ? given.drawTime : null };
  const problem = termsProblem(current, terms);
  if (problem) return problem;
  // Even if nobody entered: the secret is out, so it cannot serve for a later draw.
  if (current && terms.drawTime !== current.drawTime && (await readDrawStage(current.id, tx)) !== "open")
    return { code: "MODE_FIXED" };
  const admission = compileRules(terms.rules ?? []);
  if (!Array.isArray(admission)) return { code: "BAD_RULE", ...admission };

  const columns = saleColumns(terms);
  const { id } =
    current ?? (await tx.sale.create({ data: { ...columns, createdAt: new Date() }, select: { id: true } }));
  if (terms.mode === "draw") await commitToSecret(tx, id);
  const rulesChanged = terms.rules !== undefined && (await writeRules(tx, id, terms.rules));
  const listingChanges = await writeListings(tx, id, current?.listings ?? [], terms.listings, actor);
  await tx.sale.updateMany({
    where: { id },
    data: { ...columns, revision: { increment: 1 }, rulesRevision: { increment: Number(rulesChanged) } },
  });

  if (!current) await recordSaleEvent(tx, id, actor, "created");
  else {
    const changed = [
      ...FIELDS.filter((field) => current[field] !== terms[field]),
      ...(rulesChanged ? ["rules"] : []),
      ...listingChanges,
    ];
    if (changed.length > 0) await recordSaleEvent(tx, id, actor, "edited", changed);
  }
  const action = statusAction(current?.status ?? "draft", terms.status);
  if (action) await recordSaleEvent(tx, id, actor, action);
  return id;
}

export function createSale(terms: SaleTerms, actor: string): Promise<EditResult> {
  return editSale(undefined, (tx) => write(tx, undefined, terms, actor));
}

/** Replaces a sale's terms in one step, and keeps what was sold. `termsFor` sees the sale as it is under its locks. */
export function updateSale(
  saleId: number,
  termsFor: (current: ListedSale) => SaleTerms | SaleProblem,
  actor: string,
): Promise<EditResult> {
  return editSale(saleId, async (tx, current) => {
    const terms = termsFor(current as ListedSale);
    return "code" in terms ? terms : write(tx, current, terms, actor);
  });
}
