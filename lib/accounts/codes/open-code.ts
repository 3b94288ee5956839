import { type Challenged, challengeIfDue } from "@/lib/accounts/login/challenge";
import type { Source } from "@/lib/accounts/login/login-source";
import { type Throttled, take } from "@/lib/accounts/throttle";
import type { Contact } from "@/lib/base/contact";
import type { Locale } from "@/lib/i18n/locales";
import { codeTries } from "./code-limits";
import { type Code, newCode, readCode, renewCode, storeCode } from "./code-store";

/** `loginId` names a code that should be sent again. */
type Wish = { contact: Contact; locale: Locale; solution?: string; loginId?: string };

/** A code that may now be sent. The steps are the same whether or not its recipient has an account. */
export async function openCode(
  { contact, locale, solution, loginId }: Wish,
  source: Source,
): Promise<Code | Challenged | Throttled> {
  const refused =
    (await challengeIfDue("freeCodes", source.address, solution)) ??
    (await take([["codesByAddress", source.address], ...(await codeTries("send", contact, source))]));
  if (refused) return refused;

  const earlier = loginId ? await readCode(loginId) : undefined;
  if (earlier?.contact.value === contact.value && (await renewCode(earlier))) return earlier;
  const code = newCode(contact, locale);
  await storeCode(code);
  return code;
}
