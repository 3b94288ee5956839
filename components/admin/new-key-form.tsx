"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { AdminForm, FormInput, FormNotice, FormSubmit } from "./admin-form";
import type { FormAction } from "./form-state";

function NewKey({ secret, onDone }: { secret: string; onDone: () => void }): ReactNode {
  const t = useTranslations("admin.keys");
  const [copied, setCopied] = useState(false);
  return (
    <div className="flex flex-col gap-3">
      <Notice tone="warning">{t("shownOnce")}</Notice>
      <code className="select-all break-all rounded-control bg-sunken p-3 text-sm">{secret}</code>
      <div className="flex gap-2">
        {/* A page on plain http has no clipboard. */}
        {isSecureContext && (
          <Button onClick={() => navigator.clipboard.writeText(secret).then(() => setCopied(true))}>
            {t(copied ? "copied" : "copy")}
          </Button>
        )}
        <Button variant="secondary" onClick={onDone}>
          {t("done")}
        </Button>
      </div>
    </div>
  );
}

export function NewKeyForm({ action }: { action: FormAction }): ReactNode {
  const t = useTranslations("admin.keys");
  const [secret, setSecret] = useState<string>();
  if (secret) return <NewKey secret={secret} onDone={() => setSecret(undefined)} />;
  return (
    <AdminForm action={action} onMade={setSecret} className="flex flex-wrap items-start gap-3">
      <FormInput
        name="name"
        label={t("name")}
        placeholder={t("nameExample")}
        className="flex-1 basis-56 sm:max-w-sm"
        required
      />
      <FormSubmit className="sm:mt-6.5">{t("create")}</FormSubmit>
      <FormNotice className="w-full" />
    </AdminForm>
  );
}
