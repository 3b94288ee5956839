"use server";

import { refresh } from "next/cache";
import { cookies } from "next/headers";
import { z } from "zod";
import type { FormState } from "@/components/account/form-state";
import { addressSchema, newPasswordField, nicknameField, passwordField } from "@/lib/accounts/fields";
import { changePassword } from "@/lib/accounts/passwords/change-password";
import { saveAddress, saveProfile } from "@/lib/accounts/profile";
import { cookieName, cookieOptions } from "@/lib/accounts/sessions/cookie";
import { closeSession } from "@/lib/accounts/sessions/sessions";
import { take } from "@/lib/accounts/throttle";
import { MAX_IMAGE_BYTES, saveImage } from "@/lib/catalog/images";
import { answer, answerShopper, keepLogin, refusal, requestSource } from "./answer";

const profileSchema = z.object({
  nickname: nicknameField,
  // A file field that was left alone sends an empty file.
  avatar: z.file().min(1).optional().catch(undefined),
  removeAvatar: z.coerce.boolean().default(false),
});

const passwordsSchema = z.object({ currentPassword: passwordField, newPassword: newPasswordField });

export async function saveProfileAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answerShopper(form, profileSchema, async ({ id }, { nickname, avatar: file, removeAvatar }) => {
    let avatar: string | null | undefined = removeAvatar ? null : undefined;
    if (file) {
      const throttled = await take([["avatars", String(id)]]);
      if (throttled) return refusal(throttled);
      const image = await saveImage(new Uint8Array(await file.arrayBuffer()), "avatar");
      if ("refused" in image)
        return { problems: { avatar: { code: image.refused, limit: MAX_IMAGE_BYTES / 2 ** 20 } } };
      avatar = image.url;
    }
    await saveProfile(id, { nickname, avatar });
    refresh();
    return { saved: true };
  });
}

export async function saveAddressAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answerShopper(form, addressSchema, async ({ id }, address) => {
    await saveAddress(id, address);
    refresh();
    return { saved: true };
  });
}

export async function changePasswordAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answerShopper(form, passwordsSchema, async (shopper, passwords) => {
    const result = await changePassword(shopper, passwords, await requestSource());
    if (!("refused" in result)) return keepLogin(result);
    if (result.refused === "wrongPassword")
      return { problems: { currentPassword: { code: result.refused } } };
    return refusal(result);
  });
}

export async function logOutAction(_previous: FormState, form: FormData): Promise<FormState> {
  return answer(form, z.unknown(), async () => {
    const jar = await cookies();
    await closeSession(jar.toString());
    jar.set(cookieName(), "", { ...cookieOptions(), maxAge: 0 });
    return { saved: true };
  });
}
