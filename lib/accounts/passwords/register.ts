import { nicknameFrom } from "@/lib/accounts/fields";
import { columnsOf, findAccount } from "@/lib/accounts/identities/find-account";
import { isRefusedThrowaway } from "@/lib/accounts/identities/throwaway";
import { admit, type LoggedIn } from "@/lib/accounts/login/admit";
import { queueLinkMail } from "@/lib/accounts/login/ask-for-link";
import { type Challenged, challengeIfDue } from "@/lib/accounts/login/challenge";
import type { Source } from "@/lib/accounts/login/login-source";
import { giveBack, type Throttled, type Try, take } from "@/lib/accounts/throttle";
import type { Contact } from "@/lib/base/contact";
import type { Locale } from "@/lib/i18n/locales";
import { shopDb, transact } from "@/lib/platform/mysql/db";
import { hashPassword, isHashingFull } from "./passwords";

type Registration = { email: string; password: string; nickname: string; locale: Locale; solution?: string };

/** Makes an account and logs it in. */
export async function register(
  { email, password, nickname, locale, solution }: Registration,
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
  const made = await transact(shopDb(), async (tx) => {
    const { count } = await tx.user.createMany({
      data: {
        ...hashed,
        ...columnsOf(contact),
        nickname: nickname || nicknameFrom(contact),
        locale,
        registeredAt: new Date(),
      },
      skipDuplicates: true,
    });
    if (count > 0) await queueLinkMail(tx, "verify", email);
    return count > 0;
  });
  const shopper = made ? await findAccount(contact) : undefined;
  // In the meantime `admin create` or the mailbox's owner may have taken the account.
  return shopper?.sessionEpoch === 0 ? admit(shopper, source, locale) : { refused: "emailTaken" };
}
