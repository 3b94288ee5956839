"use server";

import { requireAdmin } from "@/app/[locale]/admin/guard";
import { changeStock } from "@/lib/sales/edit/change-stock";
import { deleteDraft } from "@/lib/sales/edit/delete-draft";
import { type Duplicated, duplicateSale } from "@/lib/sales/edit/duplicate-sale";
import type { Answer } from "@/lib/sales/edit/form/sale-form";
import {
  type SentSlots,
  type SentStatusChange,
  type SentStockChange,
  sentSale,
  sentSlots,
  sentStatusChange,
  sentStockChange,
} from "@/lib/sales/edit/form/sale-form-schema";
import { type Saved, saveSaleForm } from "@/lib/sales/edit/form/save-sale-form";
import { endSale, setSaleEnabled } from "@/lib/sales/edit/sale-status";
import { readSale } from "@/lib/sales/sale-store";

/** The sale comes as JSON in a form field, because React bounds plain arguments far below a long allow-list. */
export async function saveSaleAction(data: FormData): Promise<Saved> {
  const { actor } = await requireAdmin();
  return saveSaleForm(sentSale.parse(JSON.parse(String(data.get("sale")))), actor);
}

export async function changeStatusAction(sent: SentStatusChange): Promise<Answer> {
  const { actor } = await requireAdmin();
  const { saleId, change } = sentStatusChange.parse(sent);
  if (change === "delete") return deleteDraft(saleId, actor);
  const sale = change === "enable" ? await readSale(saleId) : undefined;
  // It would go straight among the ended sales, and could never be a draft again.
  if (sale && sale.endTime <= Date.now()) return { problems: { form: { code: "end-passed" } } };
  const { problem } = await (change === "end"
    ? endSale(saleId, actor)
    : setSaleEnabled(saleId, change === "enable", actor));
  return problem ? { problems: { form: problem } } : {};
}

export async function changeStockAction(sent: SentStockChange): Promise<Answer> {
  const { actor } = await requireAdmin();
  return changeStock(sentStockChange.parse(sent), actor);
}

export async function duplicateSaleAction(sent: SentSlots): Promise<Duplicated> {
  const { actor } = await requireAdmin();
  return duplicateSale(sentSlots.parse(sent), actor);
}
