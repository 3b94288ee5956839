"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { AccountForm } from "./account-form";
import type { FormAction, FormState } from "./form-state";

/** Also empties the tab's storage, whose drafts and codes the next person at this browser must not get. */
export function LogOutForm({ action }: { action: FormAction }): ReactNode {
  function send(form: FormData): Promise<FormState> {
    try {
      sessionStorage.clear();
    } catch {
      // A browser that blocks site data has kept nothing.
    }
    return action({}, form);
  }
  return <AccountForm action={action} send={send} submit={useTranslations("account")("logOut")} />;
}
