"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useActionState } from "react";
import type { ButtonProps } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import type { OrderAnswer } from "./answers";

/** Needs the `payments` messages. Shows a refusal beside the button. */
export function OrderActionButton({
  action,
  ...button
}: ButtonProps & { action: () => Promise<OrderAnswer> }): ReactNode {
  const t = useTranslations("payments.refused");
  const [{ refused }, send] = useActionState(async (): Promise<OrderAnswer> => {
    const answer = await action().catch((): OrderAnswer => ({ refused: "unreachable" }));
    if (answer.url) location.assign(answer.url);
    return answer;
  }, {});
  return (
    <form action={send} className="flex flex-col gap-3">
      <SubmitButton {...button} />
      {refused && <Notice tone="danger">{t(refused)}</Notice>}
    </form>
  );
}
