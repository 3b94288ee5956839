import { nicknameFrom } from "@/lib/accounts/fields";
import { isRefusedThrowaway } from "@/lib/accounts/identities/throwaway";
import { admit, type LoggedIn } from "@/lib/accounts/login/admit";
import { type Challenged, challengeIfDue } from "@/lib/accounts/login/challenge";
import type { Source } from "@/lib/accounts/login/login-source";
import { giveBack, type Throttled, type Try, take } from "@/lib/accounts/throttle";
import type { Contact } from "@/lib/base/contact";
import type { Locale } from "@/lib/i18n/locales";
import { makeAccount } from "./make-accounts";
import { hashPassword, isHashingFull } from "./passwords";

type Registration = {
  email: string;
  password: string;
  nickname: string;
  locale: Locale;
  solution?: string;
  next?: string;
};

/** Makes an account and logs it in. */
export async function register(
  { email, password, nickname, locale, solution, next }: Registration,
  source: Source,
): Promise<LoggedIn | Challenged | Throttled | { refused: "emailTaken" | "throwaway" | "busy" }> {
  if (isHashingFull()) return { refused: "busy" };
  const contact: Contact = { kind: "email", value: email };
  if (await isRefusedThrowaway(contact)) return { refused: "throwaway" };
  const tries: Try[] = [["registrations", source.address]];
  const refused =
    (await challengeIfDue("freeRegistrations", source.address, solution)) ?? (await take(tries));
  if (refused) return refused;

  const hashed = await hashPassword(password);
  if (hashed === "busy") {
    await giveBack(tries);
    return { refused: "busy" };
  }
  const shopper = await makeAccount({
    ...hashed,
    email,
    nickname: nickname || nicknameFrom(contact),
    locale,
    next,
  });
  return shopper ? admit(shopper, source, locale) : { refused: "emailTaken" };
}
