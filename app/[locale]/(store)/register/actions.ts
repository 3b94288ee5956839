"use server";

import {
  answer,
  emailAndLocale,
  keepLogin,
  refusal,
  requestSource,
} from "@/app/[locale]/(store)/account/answer";
import type { FormState } from "@/components/account/form-state";
import { newPasswordField, optionalNicknameField } from "@/lib/accounts/fields";
import { register } from "@/lib/accounts/passwords/register";

const schema = emailAndLocale.extend({ password: newPasswordField, nickname: optionalNicknameField });

export async function registerAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answer(form, schema, async (account) => {
    const result = await register(account, await requestSource());
    if (!("refused" in result)) return keepLogin(result);
    return result.refused === "emailTaken"
      ? { problems: { email: { code: result.refused } } }
      : refusal(result);
  });
}
