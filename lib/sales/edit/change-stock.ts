import { MAX_STOCK } from "@/lib/base/bounds";
import { FieldReader } from "@/lib/base/field-reader";
import { adjustStock } from "./adjust-stock";
import { type Answer, type FormProblem, MAX_REASON_LENGTH } from "./form/sale-form";
import type { SentStockChange } from "./form/sale-form-schema";

/** A difference as an admin typed it. The same change sent twice finds another stock listed, and is refused. */
export async function changeStock(sent: SentStockChange, actor: string): Promise<Answer> {
  const { saleId, itemId, listedBefore } = sent;
  const read = new FieldReader<FormProblem>();
  const delta = read.count("difference", sent.difference, { min: -MAX_STOCK, max: MAX_STOCK });
  if (delta === 0) read.refuse("difference", { code: "no-difference" });
  const reason = read.text("reason", sent.reason, { max: MAX_REASON_LENGTH, required: true });
  if (read.problems) return { problems: read.problems };

  const { problem } = await adjustStock({ saleId, itemId, delta, reason, actor }, listedBefore);
  if (!problem) return {};
  return {
    problems:
      problem.code === "EDITED_MEANWHILE" ? { form: { code: "stock-changed" } } : { difference: problem },
  };
}
