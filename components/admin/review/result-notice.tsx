import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { groupBy } from "@/lib/base/group-by";
import { formatMoney } from "@/lib/base/money";
import type { Result } from "./use-group-action";

const MAX_NAMED = 20;
const COUNTS = ["blocked", "entries", "cancelled", "refunded"] as const;

export function ResultNotice({ result, currency }: { result: Result; currency: string }): ReactNode {
  const t = useTranslations("adminReview.result");
  const { action, members, outcome, refusal } = result;
  const amount = formatMoney(outcome.refundedMinor, currency, useLocale());
  const done = COUNTS.filter((key) => outcome[key] > 0).map((key) => t(key, { count: outcome[key], amount }));
  if (!refusal && outcome.unfinished) done.push(t("unfinished"));
  else if (!refusal && done.length === 0)
    done.push(t(action === "fine" || action === "reopen" ? action : "nothing"));
  return (
    <div className="mb-4 space-y-2">
      {done.length > 0 && (
        <Notice tone={outcome.unfinished ? "info" : "success"}>
          <span>{done.join(" ")}</span>
        </Notice>
      )}
      {refusal && <Notice tone="danger">{t("cutShort")}</Notice>}
      {[...groupBy(outcome.left, ({ obstacle }) => obstacle)].map(([obstacle, left]) => {
        const ids = new Set(left.map(({ userId }) => userId));
        const names = members.filter(({ id }) => ids.has(id)).map(({ name }) => name);
        return (
          <Notice key={obstacle} tone="warning" role="alert">
            <span>{t(`left.${obstacle}`, { count: ids.size })}</span>
            <span className="wrap-anywhere block">
              {names.slice(0, MAX_NAMED).join(", ") + (names.length > MAX_NAMED ? ", …" : "")}
            </span>
          </Notice>
        );
      })}
    </div>
  );
}
