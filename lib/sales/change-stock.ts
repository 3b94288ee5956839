import { MAX_STOCK } from "@/lib/base/bounds";
import { settings } from "@/lib/infra/settings";
import { adjustStock } from "./adjust-stock";
import { FieldReader } from "./field-reader";
import { type Answer, MAX_REASON_LENGTH } from "./sale-form";
import type { SentStockChange } from "./sale-form-schema";

/** A difference as an admin typed it. The same change sent twice finds another stock listed, and is refused. */
export async function changeStock(sent: SentStockChange, actor: string): Promise<Answer> {
  const { saleId, itemId, listedBefore } = sent;
  const read = new FieldReader(await settings());
  const delta = read.count("difference", sent.difference, [-MAX_STOCK, MAX_STOCK]);
  if (delta === 0) read.refuse("difference", { code: "no-difference" });
  const reason = read.text("reason", sent.reason, MAX_REASON_LENGTH);
  if (read.refused) return { problems: read.problems };

  const { problem } = await adjustStock({ saleId, itemId, delta, reason, actor }, listedBefore);
  if (!problem) return {};
  return {
    problems:
      problem.code === "EDITED_MEANWHILE" ? { form: { code: "stock-changed" } } : { difference: problem },
  };
}
