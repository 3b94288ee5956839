"use server";

import {
  answer,
  emailAndLocale,
  keepLogin,
  refusal,
  requestSource,
} from "@/app/[locale]/(store)/account/answer";
import type { FormState } from "@/components/account/form-state";
import { passwordField } from "@/lib/accounts/fields";
import { logIn } from "@/lib/accounts/passwords/log-in";

const schema = emailAndLocale.extend({ password: passwordField });

export async function logInAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answer(form, schema, async (credentials) => {
    const result = await logIn(credentials, await requestSource());
    return "refused" in result ? refusal(result) : keepLogin(result);
  });
}
