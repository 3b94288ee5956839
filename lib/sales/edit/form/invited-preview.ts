import { allowList } from "@/lib/sales/rules/allow-list";
import { readRules, readSale } from "@/lib/sales/sale-store";
import { invitedContext } from "./invited-context";
import { type ListProblem, readInvitedList, type Tally } from "./invited-list";
import { MAX_RULE_MEGABYTES } from "./sale-form";

/** Empty where only saving can say what is wrong. */
export type ListPreview = { tally?: Tally; problem?: ListProblem };

/** What saving would make of a list of invited buyers. */
export async function previewList(
  typed: string,
  { saleId, storefront }: { saleId?: number; storefront: boolean },
): Promise<ListPreview> {
  if (Buffer.byteLength(typed) > MAX_RULE_MEGABYTES * 1e6) return {};
  if (!storefront) {
    // There every entry is a buyer id.
    const compiled = allowList.compile(typed);
    if ("unreadable" in compiled) return {};
    return { tally: { emails: 0, phones: 0, ids: compiled.normal.split("\n").filter(Boolean).length } };
  }
  const sale = saleId === undefined ? undefined : await readSale(saleId);
  const stored = sale?.storefront ? await readRules(sale.id, allowList.kind) : [];
  const list = await readInvitedList(typed, await invitedContext(stored.map(({ value }) => value)));
  return "code" in list ? { problem: list } : { tally: list.tally };
}
