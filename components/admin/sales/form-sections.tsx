import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { zoneName } from "@/lib/base/zone-name";
import type { FormProblems, SaleForm } from "@/lib/sales/edit/form/sale-form";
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
      <p className="mt-2 mb-4 text-muted text-sm">{t("zone", { zone: zoneName(form.timeZone) })}</p>
      <Checkbox
        label={t("storefront")}
        hint={t("storefrontHint")}
        checked={form.storefront}
        onChange={(storefront) => onChange({ storefront })}
      />
    </Card>
  );
}
