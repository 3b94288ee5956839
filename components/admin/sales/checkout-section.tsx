import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Input, Select } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { TIME_UNITS } from "@/lib/sales/edit/form/sale-form";
import { POSTAGE_MODES, type PostageMode } from "@/lib/sales/sale";
import type { SectionProps } from "./form-sections";
import { useProblemText } from "./use-send";

function WindowFields({
  name,
  form,
  problems,
  onChange,
}: SectionProps & { name: "payWindow" | "transferWindow" }): ReactNode {
  const t = useTranslations("adminSales.form");
  const textOf = useProblemText();
  return (
    <div className="grid grid-cols-2 items-start gap-x-2 gap-y-1.5">
      <Input
        label={t(name)}
        className="[&_label]:whitespace-nowrap"
        inputMode="numeric"
        value={form[name]}
        error={textOf(problems[name])}
        onChange={(event) => onChange({ [name]: event.target.value })}
      />
      <Select
        label={t(`${name}Unit`)}
        hideLabel
        className="mt-6.5"
        value={form[`${name}Unit`]}
        onChange={(event) => onChange({ [`${name}Unit`]: event.target.value })}
      >
        {TIME_UNITS.map((unit) => (
          <option key={unit} value={unit}>
            {t(`unit.${unit}`)}
          </option>
        ))}
      </Select>
      <p className="col-span-2 text-muted text-sm">{t(`${name}Hint`)}</p>
    </div>
  );
}

export function CheckoutSection(section: SectionProps): ReactNode {
  const { form, problems, onChange } = section;
  const t = useTranslations("adminSales.form");
  const textOf = useProblemText();
  return (
    <Card title={t("checkout")}>
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <Select
          label={t("postageMode")}
          value={form.postageMode}
          error={textOf(problems.postageMode)}
          onChange={(event) => onChange({ postageMode: event.target.value as PostageMode })}
        >
          {POSTAGE_MODES.map((mode) => (
            <option key={mode} value={mode}>
              {t(`postageModes.${mode}`)}
            </option>
          ))}
        </Select>
        {form.postageMode === "flat" ? (
          <Input
            label={t("postage", { currency: form.currency })}
            hint={t("postageHint")}
            inputMode="decimal"
            value={form.postage}
            error={textOf(problems.postage)}
            onChange={(event) => onChange({ postage: event.target.value })}
          />
        ) : (
          <Link href="/admin/settings/delivery" target="_blank" className="w-fit text-link text-sm sm:mt-9.5">
            {t("openTable")}
          </Link>
        )}
        <WindowFields name="payWindow" {...section} />
        <WindowFields name="transferWindow" {...section} />
      </div>
    </Card>
  );
}
