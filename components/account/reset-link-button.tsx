"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { AdminForm, FormNotice, FormSubmit } from "@/components/admin/admin-form";
import type { FormAction } from "@/components/admin/form-state";
import { Button } from "@/components/ui/button";

type Props = { action: FormAction; userId: number; label: string; title: string; advice: string };

/** For the console: makes a password reset link, and shows it once. */
export function ResetLinkButton({ action, userId, label, title, advice }: Props): ReactNode {
  const t = useTranslations("admin.keys");
  const dialog = useRef<HTMLDialogElement>(null);
  const [link, setLink] = useState<string>();
  const [copied, setCopied] = useState<string>();
  const show = (made: string): void => {
    setLink(made);
    dialog.current?.showModal();
  };
  return (
    <AdminForm action={action} onMade={show}>
      <input type="hidden" name="id" value={userId} />
      <FormSubmit variant="secondary" size="sm" className="whitespace-nowrap">
        {label}
      </FormSubmit>
      <FormNotice className="mt-2 max-w-xs whitespace-normal text-left" />
      <dialog
        ref={dialog}
        aria-label={title}
        onClose={() => setLink(undefined)}
        className="m-auto w-[min(32rem,100vw-2rem)] whitespace-normal rounded-card bg-surface p-6 text-left text-ink shadow-raised backdrop:bg-ink/40"
      >
        {link && (
          <div className="flex flex-col gap-3">
            <h2 className="wrap-anywhere text-heading">{title}</h2>
            <p className="text-muted text-sm">{advice}</p>
            <code className="select-all break-all rounded-control bg-sunken p-3 text-sm">{link}</code>
          </div>
        )}
        <div className="mt-5 flex justify-end gap-2">
          <Button variant="secondary" onClick={() => dialog.current?.close()}>
            {t("done")}
          </Button>
          {link && isSecureContext && (
            <Button onClick={() => navigator.clipboard.writeText(link).then(() => setCopied(link))}>
              {t(copied === link ? "copied" : "copy")}
            </Button>
          )}
        </div>
      </dialog>
    </AdminForm>
  );
}
