"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { answer, refusal, requestSource } from "@/app/[locale]/(store)/account/answer";
import type { FormState } from "@/components/account/form-state";
import { newPasswordField, tokenField } from "@/lib/accounts/fields";
import { resetPassword } from "@/lib/accounts/passwords/reset-password";

const schema = z.object({ token: tokenField, password: newPasswordField });

export async function resetPasswordAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answer(form, schema, async ({ token, password }) => {
    const refused = await resetPassword(token, password, await requestSource());
    if (refused) return refusal(refused);
    refresh();
    return { saved: true };
  });
}
