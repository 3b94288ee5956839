"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useId, useRef } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { SubmitButton } from "@/components/ui/submit-button";
import { useHydrated } from "./use-hydrated";

type Props = ButtonProps & {
  question: string;
  /** What will follow from a yes. */
  consequence: string;
  pending?: boolean;
};

/** Submits its form, with its `name` and `value`, once the question has been answered with yes. */
export function ConfirmButton({ question, consequence, name, value, children, ...props }: Props): ReactNode {
  const t = useTranslations("admin.form");
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const hydrated = useHydrated();
  const close = (): void => dialog.current?.close();
  return (
    <>
      <SubmitButton
        {...props}
        type="button"
        disabled={!hydrated || props.disabled}
        aria-haspopup="dialog"
        onClick={() => dialog.current?.showModal()}
      >
        {children}
      </SubmitButton>
      <dialog
        ref={dialog}
        aria-labelledby={`${id}-question`}
        aria-describedby={`${id}-consequence`}
        className="m-auto w-[min(28rem,100vw-2rem)] whitespace-normal rounded-card bg-surface p-6 text-left text-ink shadow-raised backdrop:bg-ink/40"
      >
        <h2 id={`${id}-question`} className="text-heading">
          {question}
        </h2>
        <p id={`${id}-consequence`} className="mt-2 text-muted text-sm">
          {consequence}
        </p>
        <div className="mt-6 flex justify-end gap-2">
          <Button variant="secondary" onClick={close}>
            {t("cancel")}
          </Button>
          <Button type="submit" name={name} value={value} onClick={close}>
            {children}
          </Button>
        </div>
      </dialog>
    </>
  );
}
