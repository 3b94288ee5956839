"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { AdminForm, FormInput, FormNotice, FormSubmit } from "./admin-form";
import type { FormAction } from "./form-state";
import { ShownSecret } from "./shown-secret";

export function NewKeyForm({ action }: { action: FormAction }): ReactNode {
  const t = useTranslations("admin.keys");
  const [secret, setSecret] = useState<string>();
  if (secret) {
    return (
      <>
        <Notice tone="warning" className="mb-3">
          {t("shownOnce")}
        </Notice>
        <ShownSecret secret={secret} onDone={() => setSecret(undefined)} />
      </>
    );
  }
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
