import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { Checkbox } from "@/components/admin/sales/checkbox";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { formatMoney } from "@/lib/base/money";
import type { GroupAction } from "@/lib/fairness/outcome";
import type { GroupMember } from "@/lib/fairness/review";
import { type Asked, refundOf } from "./use-group-action";

type Props = {
  action: GroupAction;
  members: GroupMember[];
  strong: boolean;
  currency: string;
  disabled: boolean;
  onConfirm: (asked: Asked) => void;
};

/** A button that first says how many accounts, units and how much money it is about. */
export function ActionDialog({ action, members, strong, currency, disabled, onConfirm }: Props): ReactNode {
  const t = useTranslations("adminReview");
  const dialog = useRef<HTMLDialogElement>(null);
  const [block, setBlock] = useState(false);
  const close = (): void => dialog.current?.close();
  const sum = (of: (member: GroupMember) => number): number =>
    members.reduce((total, member) => total + of(member), 0);
  const values = {
    count: members.length,
    entries: sum(({ entries }) => entries),
    units: sum(({ holdings }) =>
      holdings.reduce((total, { status, units }) => total + (status === "shipped" ? 0 : units), 0),
    ),
    amount: formatMoney(sum(refundOf), currency, useLocale()),
  };
  const takesAway = action === "cancel" || action === "remove";
  const harms = takesAway || action === "block";
  return (
    <>
      <Button
        variant={harms ? "danger" : "secondary"}
        size="sm"
        disabled={disabled || members.length === 0}
        aria-haspopup="dialog"
        onClick={() => dialog.current?.showModal()}
      >
        {t(`${action}.button`)}
      </Button>
      <Dialog ref={dialog} title={t(`${action}.question`, values)} text={t(`${action}.text`, values)}>
        <div className="space-y-3">
          {harms && !strong && (
            <Notice tone="warning" role="none">
              {t("weakHint")}
            </Notice>
          )}
          {takesAway && (
            <Checkbox label={t("blockToo")} hint={t("blockTooHint")} checked={block} onChange={setBlock} />
          )}
          <div className="flex flex-wrap justify-end gap-2 pt-2">
            <Button variant="secondary" onClick={close}>
              {t("goBack")}
            </Button>
            <Button
              onClick={() => {
                close();
                onConfirm({ action, members, block });
              }}
            >
              {t(`${action}.button`)}
            </Button>
          </div>
        </div>
      </Dialog>
    </>
  );
}
