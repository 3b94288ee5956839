import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Input } from "@/components/ui/field";
import type { FormProblems, Slot } from "@/lib/sales/edit/form/sale-form";
import { useProblemText } from "./use-send";

type Props = { slot: Slot; prefix?: string; problems: FormProblems; onChange: (slot: Partial<Slot>) => void };

export function SlotFields({ slot, prefix = "", problems, onChange }: Props): ReactNode {
  const t = useTranslations("adminSales.form");
  const textOf = useProblemText();
  return (["start", "end"] as const).map((name) => (
    <Input
      key={name}
      type="datetime-local"
      max="9999-12-31T23:59"
      label={t(name)}
      value={slot[name]}
      error={textOf(problems[prefix + name])}
      onChange={(event) => onChange({ [name]: event.target.value })}
    />
  ));
}
