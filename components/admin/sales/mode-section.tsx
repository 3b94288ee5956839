import { useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { offerRounds, withMode } from "@/lib/sales/edit/form/sale-form-mode";
import { SALE_MODES } from "@/lib/sales/sale";
import { Checkbox } from "./checkbox";
import type { SectionProps } from "./form-sections";
import { useProblemText } from "./use-send";

export function ModeSection({ form, problems, onChange }: SectionProps): ReactNode {
  const t = useTranslations("adminSales.mode");
  const textOf = useProblemText();
  const id = useId();
  const rounds = offerRounds(form);
  return (
    <Card title={t("title")}>
      <div role="radiogroup" aria-label={t("title")} className="grid gap-3">
        {SALE_MODES.map((mode) => (
          <div key={mode} className="relative rounded-control border p-3.5 text-sm has-checked:border-ink">
            <label className="flex cursor-pointer items-center gap-2.5 font-medium after:absolute after:inset-0">
              <input
                type="radio"
                name={id}
                className="relative z-1 size-4.5"
                aria-describedby={id + mode}
                checked={form.mode === mode}
                onChange={() => onChange(withMode(form, mode))}
              />
              <span>{t(mode)}</span>
            </label>
            <p id={id + mode} className="mt-1 pl-7 text-muted">
              {t(`${mode}Hint`)}
            </p>
          </div>
        ))}
      </div>
      {form.mode === "fairStart" && (
        <Input
          inputMode="numeric"
          className="mt-4"
          label={t("fairStartSeconds")}
          hint={t("fairStartSecondsHint")}
          value={form.fairStartSeconds}
          error={textOf(problems.fairStartSeconds)}
          onChange={(event) => onChange({ fairStartSeconds: event.target.value })}
        />
      )}
      {form.mode === "draw" && (
        <Input
          type="datetime-local"
          max="9999-12-31T23:59"
          className="mt-4"
          label={t("drawTime")}
          hint={`${t("drawTimeHint")} ${rounds === undefined ? "" : t("rounds", { rounds })}`}
          value={form.draw}
          error={textOf(problems.draw)}
          onChange={(event) => onChange({ draw: event.target.value })}
        />
      )}
      <div className="mt-4 border-t pt-4">
        <Checkbox
          label={t("perHousehold")}
          hint={t("perHouseholdHint")}
          checked={form.perHousehold}
          onChange={(perHousehold) => onChange({ perHousehold })}
        />
      </div>
    </Card>
  );
}
