import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { SubmitButton } from "@/components/ui/submit-button";
import type { Answer } from "@/lib/sales/edit/form/sale-form";
import type { SentStockChange } from "@/lib/sales/edit/form/sale-form-schema";
import { FormRefusal } from "./form-refusal";
import { useProblemText, useSend } from "./use-send";

export type ChangeStock = (sent: SentStockChange) => Promise<Answer>;

/** `listed` is as it was when the dialog opened. */
export type StockTarget = { itemId: number; name: string; listed: number };

type Props = { saleId: number; target: StockTarget; changeStock: ChangeStock; onClose: () => void };

export function StockDialog({
  saleId,
  target: { itemId, name, listed },
  changeStock,
  onClose,
}: Props): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const textOf = useProblemText();
  const dialog = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState({ difference: "", reason: "" });
  useEffect(() => dialog.current?.showModal(), []);
  const { problems, pending, onSubmit } = useSend(
    () => changeStock({ saleId, itemId, listedBefore: listed, ...typed }),
    (answer) => {
      router.refresh();
      if (!answer.problems) dialog.current?.close();
    },
  );
  return (
    <Dialog
      ref={dialog}
      onClose={onClose}
      title={t("adminSales.live.changeStock")}
      text={t("adminSales.stock.listed", { name, count: listed })}
    >
      <form noValidate onSubmit={onSubmit} className="flex flex-col gap-4">
        {(["difference", "reason"] as const).map((field) => (
          <Input
            key={field}
            label={t(`adminSales.stock.${field}`)}
            hint={t(`adminSales.stock.${field}Hint`)}
            autoComplete="off"
            value={typed[field]}
            error={textOf(problems[field])}
            onChange={(event) => setTyped({ ...typed, [field]: event.target.value })}
          />
        ))}
        <FormRefusal problem={problems.form} />
        <div className="mt-2 flex justify-end gap-2">
          <Button variant="secondary" onClick={() => dialog.current?.close()}>
            {t("admin.form.cancel")}
          </Button>
          <SubmitButton pending={pending}>{t("adminSales.stock.apply")}</SubmitButton>
        </div>
      </form>
    </Dialog>
  );
}
