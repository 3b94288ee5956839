"use server";

import { refresh } from "next/cache";
import { cookies } from "next/headers";
import { z } from "zod";
import { hasRecentLogin } from "@/app/session";
import type { FormState } from "@/components/account/form-state";
import {
  addressSchema,
  emailField,
  newPasswordField,
  nicknameField,
  passwordField,
} from "@/lib/accounts/fields";
import { changeContact } from "@/lib/accounts/identities/change-contact";
import { changePassword } from "@/lib/accounts/passwords/change-password";
import { saveAddress, saveProfile } from "@/lib/accounts/profile";
import { cookieName, cookieOptions } from "@/lib/accounts/sessions/cookie";
import { closeSession } from "@/lib/accounts/sessions/sessions";
import { take } from "@/lib/accounts/throttle";
import { MAX_IMAGE_BYTES, saveImage } from "@/lib/catalog/images";
import { isAdmittedByContact } from "@/lib/line/admitted-by-contact";
import { mailIsOn } from "@/lib/platform/mail";
import { answer, answerShopper, keepLogin, refusal, requestSource } from "./answer";
import { toLoginWithoutScripts } from "./without-scripts";

const profileSchema = z.object({
  nickname: nicknameField,
  /** As the page showed it. Another tab may have changed it since. */
  shownNickname: nicknameField.optional().catch(undefined),
  // A file field that was left alone sends an empty file.
  avatar: z.file().min(1).optional().catch(undefined),
  removeAvatar: z.coerce.boolean().default(false),
});

/** The form of an account with no password has no field for the current one. */
const passwordsSchema = z.object({
  currentPassword: passwordField.default(""),
  newPassword: newPasswordField,
});

export async function saveProfileAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answerShopper(form, profileSchema, async (shopper, profile) => {
    const { nickname, shownNickname, avatar: file, removeAvatar } = profile;
    let avatar: string | null | undefined = removeAvatar ? null : undefined;
    if (file) {
      const throttled = await take([["avatars", String(shopper.id)]]);
      if (throttled) return refusal(throttled);
      const image = await saveImage(new Uint8Array(await file.arrayBuffer()), "avatar");
      if ("refused" in image)
        return { problems: { avatar: { code: image.refused, limit: MAX_IMAGE_BYTES / 2 ** 20 } } };
      avatar = image.url;
    }
    await saveProfile(shopper, { nickname: nickname === shownNickname ? undefined : nickname, avatar });
    refresh();
    return { saved: true };
  });
}

export async function saveAddressAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answerShopper(form, addressSchema, async (shopper, address) => {
    await saveAddress(shopper, address);
    refresh();
    return { saved: true };
  });
}

/** For a shop that sends no mail. Any other proves the new email by a code, at /api/account/contact. */
export async function changeEmailAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answerShopper(form, z.object({ email: emailField }), async (shopper, { email }) => {
    if (mailIsOn()) return refusal({ refused: "needsCode" });
    if (email === shopper.email) return { saved: true };
    if (shopper.email && (await isAdmittedByContact(shopper.id))) return refusal({ refused: "inASale" });
    if (!(await hasRecentLogin())) {
      // The page then offers to log in again.
      refresh();
      return refusal({ refused: "staleLogin" });
    }
    const source = await requestSource();
    const result = await changeContact(shopper, { kind: "email", value: email }, { proved: false, source });
    if (result && "refused" in result) {
      const { refused } = result;
      return refused === "taken" || refused === "throwaway"
        ? { problems: { email: { code: refused } } }
        : refusal(result);
    }
    refresh();
    return result ? keepLogin(result) : { saved: true };
  });
}

export async function changePasswordAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answerShopper(form, passwordsSchema, async (shopper, passwords) => {
    const change = { ...passwords, recentLogin: await hasRecentLogin() };
    const result = await changePassword(shopper, change, await requestSource());
    if (!("refused" in result)) return keepLogin(result);
    // The page may be out of date: the login has aged, or another tab has set a password.
    if (!passwords.currentPassword) refresh();
    if (result.refused === "wrongPassword")
      return { problems: { currentPassword: { code: result.refused } } };
    return refusal(result);
  });
}

export async function logOutAction(_previous: FormState, form: FormData): Promise<FormState> {
  const state = await answer(form, z.unknown(), async () => {
    const jar = await cookies();
    await closeSession(jar.toString());
    jar.set(cookieName(), "", { ...cookieOptions(), maxAge: 0 });
    return { saved: true };
  });
  if (state.saved) await toLoginWithoutScripts();
  return state;
}
