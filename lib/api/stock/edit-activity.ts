import { z } from "zod";
import type { Reply } from "@/lib/api/http";
import { keepImages } from "@/lib/catalog/images";
import type { EditResult } from "@/lib/sales/edit/edit";
import { setSaleEnabled } from "@/lib/sales/edit/sale-status";
import { createSale, updateSale } from "@/lib/sales/edit/save-sale";
import { isOffered, RULES } from "@/lib/sales/rules/registry";
import { type QuotaClash, termsOf } from "./activity-terms";
import type { Operation } from "./operation";
import { refuseEdit } from "./problems";
import { badRule, handled, illegal } from "./replies";
import { changeStatusInput, saveInput } from "./schemas";

type Activity = z.output<typeof saveInput>;

function savedReply(result: EditResult): Reply {
  return result.problem ? refuseEdit(result.problem) : handled(result.sale.id);
}

async function update(activityId: number, activity: Activity, actor: string): Promise<Reply> {
  let clash: QuotaClash | undefined;
  const result = await updateSale(
    activityId,
    (current) => {
      const terms = termsOf(activity, current);
      if (!("itemIds" in terms)) return terms;
      clash = terms;
      // Any problem ends the edit; the reply names the real one.
      return { code: "EDITED_MEANWHILE" };
    },
    actor,
  );
  if (!clash) return savedReply(result);
  return illegal(`quota must be the same for itemId ${clash.itemIds.join(" and ")}, variants of one listing`);
}

export const saveActivity: Operation<typeof saveInput> = {
  method: "POST",
  path: "/activity/save",
  summary: "Make or replace an activity",
  description:
    "Without an id it makes a disabled activity. With one it replaces the activity and its items in one step, and keeps what was sold, as well as every optional setting of the activity that is left out. An item that has orders cannot be removed, or get another `activityPrice`, a lower `quota` or less `stock` than was sold.",
  input: saveInput,
  example: {
    activityName: "Lamp week",
    startTime: Date.UTC(2025, 0, 1),
    endTime: Date.UTC(2035, 0, 1),
    itemLine: [
      { itemId: 1001, itemTitle: "Desk lamp", itemPrice: 4900, activityPrice: 1900, quota: 2, stock: 100 },
    ],
    activityRuleConfigs: [{ configKey: "city", configValue: "17,21" }],
  },
  output: z.int().min(1).describe("The activity's id."),
  // Room for an allow-list of 100,000 long emails, within the 16 MB that MariaDB takes in one statement.
  maxBodyBytes: 8 * 1024 * 1024,
  timeoutMs: 25_000,
  async run(activity, { actor }) {
    const unoffered = RULES.find(
      (rule) =>
        !isOffered(rule) && activity.activityRuleConfigs?.some(({ configKey }) => configKey === rule.kind),
    );
    if (unoffered)
      return badRule(
        `${unoffered.kind} needs a shop that has ${unoffered.needs === "mail" ? "SMTP_URL" : "SMS_URL"} set`,
      );
    await keepImages(activity.itemLine.map(({ itemImage }) => itemImage ?? ""));
    if (activity.activityId !== undefined) return update(activity.activityId, activity, actor);
    return savedReply(await createSale(termsOf(activity), actor));
  },
};

export const changeStatus: Operation<typeof changeStatusInput> = {
  method: "POST",
  path: "/activity/changeStatus",
  summary: "Enable or disable an activity",
  description: "Once a disable is answered, nothing more is deducted.",
  input: changeStatusInput,
  example: { activityId: 1, enabled: true },
  output: z.null(),
  async run({ activityId, enabled }, { actor }) {
    const { problem } = await setSaleEnabled(activityId, enabled, actor);
    return problem ? refuseEdit(problem) : handled(null);
  },
};
