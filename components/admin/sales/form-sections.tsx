import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Input, Select } from "@/components/ui/field";
import { type FormProblems, type SaleForm, TIME_UNITS, type TimeUnit } from "@/lib/sales/edit/form/sale-form";
import { Checkbox } from "./checkbox";
import { SlotFields } from "./slot-fields";
import { useProblemText } from "./use-send";

export type SectionProps = {
  form: SaleForm;
  problems: FormProblems;
  onChange: (change: Partial<SaleForm>) => void;
};

export function DetailsSection({ form, problems, onChange }: SectionProps): ReactNode {
  const t = useTranslations("adminSales.form");
  const textOf = useProblemText();
  return (
    <Card title={t("details")}>
      <div className="grid gap-4 sm:grid-cols-2">
        <Input
          label={t("name")}
          placeholder={t("namePlaceholder")}
          className="sm:col-span-2"
          value={form.name}
          error={textOf(problems.name)}
          onChange={(event) => onChange({ name: event.target.value })}
        />
        <SlotFields slot={form} problems={problems} onChange={onChange} />
      </div>
      <p className="mt-2 mb-4 text-muted text-sm">{t("zone", { zone: form.timeZone })}</p>
      <Checkbox
        label={t("storefront")}
        hint={t("storefrontHint")}
        checked={form.storefront}
        onChange={(storefront) => onChange({ storefront })}
      />
    </Card>
  );
}

export function CheckoutSection({ form, problems, onChange }: SectionProps): ReactNode {
  const t = useTranslations("adminSales.form");
  const textOf = useProblemText();
  return (
    <Card title={t("checkout")}>
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <Input
          label={t("postage", { currency: form.currency })}
          hint={t("postageHint")}
          inputMode="decimal"
          value={form.postage}
          error={textOf(problems.postage)}
          onChange={(event) => onChange({ postage: event.target.value })}
        />
        <div className="grid grid-cols-2 items-start gap-x-2 gap-y-1.5">
          <Input
            label={t("payWindow")}
            inputMode="numeric"
            value={form.payWindow}
            error={textOf(problems.payWindow)}
            onChange={(event) => onChange({ payWindow: event.target.value })}
          />
          <Select
            label={t("payWindowUnit")}
            hideLabel
            className="mt-6.5"
            value={form.payWindowUnit}
            onChange={(event) => onChange({ payWindowUnit: event.target.value as TimeUnit })}
          >
            {TIME_UNITS.map((unit) => (
              <option key={unit} value={unit}>
                {t(`unit.${unit}`)}
              </option>
            ))}
          </Select>
          <p className="col-span-2 text-muted text-sm">{t("payWindowHint")}</p>
        </div>
      </div>
    </Card>
  );
}
