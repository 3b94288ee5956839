"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { answer, answerShopper, refusal } from "@/app/[locale]/(store)/account/answer";
import { clientAddress } from "@/app/session";
import type { FormState } from "@/components/account/form-state";
import { tokenField } from "@/lib/accounts/fields";
import { askForLink } from "@/lib/accounts/login/ask-for-link";
import { spendLink } from "@/lib/accounts/login/links";

/** Needs no login: mail is often read on another device. */
export async function verifyEmailAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answer(form, z.object({ token: tokenField }), async ({ token }) => {
    if (!(await spendLink("verify", token))) return refusal({ refused: "voidLink" });
    refresh();
    return { saved: true };
  });
}

export async function askForVerificationAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answerShopper(form, z.unknown(), async ({ email, emailVerified }) => {
    const refused = emailVerified ? undefined : await askForLink("verify", email, await clientAddress());
    if (emailVerified) refresh();
    return refused ? refusal(refused) : { saved: true };
  });
}
