import { openSession, reviseAccount } from "@/lib/accounts/sessions/sessions";
import { loadShoppers, type Shopper } from "@/lib/accounts/shopper";
import { giveBack, type Throttled, take } from "@/lib/accounts/throttle";
import type { Locale } from "@/lib/i18n/locales";
import { shopDb } from "@/lib/platform/mysql/db";
import { rememberSource, type Source, triesOf } from "./login-source";
import { checkPassword, isHashingFull, NO_PASSWORD } from "./passwords";

/** The values of the two cookies that a login leaves. */
export type LoggedIn = { session: string; device: string };

export type Credentials = { email: string; password: string; locale: Locale };

export async function admit(shopper: Shopper, source: Source): Promise<LoggedIn> {
  const [session, device] = await Promise.all([openSession(shopper), rememberSource(shopper, source)]);
  return { session, device };
}

/** An unknown email takes the same steps as a wrong password, and gets the same answer. */
export async function logIn(
  { email, password, locale }: Credentials,
  source: Source,
): Promise<LoggedIn | Throttled | { refused: "wrongLogin" | "blocked" | "busy" }> {
  // A surplus login must cost next to nothing, or a crowd of them would slow buying.
  if (isHashingFull()) return { refused: "busy" };
  const user = await shopDb().user.findUnique({
    where: { email },
    select: { id: true, passwordHash: true, sessionEpoch: true },
  });
  const { always, ifWrong } = await triesOf({ email, sessionEpoch: user?.sessionEpoch ?? 0 }, source);
  const throttled = await take([...always, ...ifWrong]);
  if (throttled) return throttled;

  const verdict = await checkPassword(password, user?.passwordHash ?? NO_PASSWORD);
  if (verdict === "busy") {
    await giveBack([...always, ...ifWrong]);
    return { refused: "busy" };
  }
  if (verdict === "wrong" || !user) return { refused: "wrongLogin" };
  await giveBack(ifWrong);

  const [shopper] = await loadShoppers([user.id]);
  // The password may have been changed while it was being checked.
  if (shopper?.sessionEpoch !== user.sessionEpoch) return { refused: "wrongLogin" };
  if (shopper.blocked) return { refused: "blocked" };

  const where = { id: user.id };
  await shopDb().user.updateMany({ where, data: { lastLoginAt: new Date(), loginCount: { increment: 1 } } });
  const loggedIn = await admit(shopper, source);
  if (shopper.locale !== locale)
    await reviseAccount(user.id, (tx) => tx.user.updateMany({ where, data: { locale } }));
  return loggedIn;
}
