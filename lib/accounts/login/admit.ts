import { type Holder, openSession, reviseAccount } from "@/lib/accounts/sessions/sessions";
import { loadShoppers, type Shopper } from "@/lib/accounts/shopper";
import { once } from "@/lib/base/once";
import type { Locale } from "@/lib/i18n/locales";
import { Batcher } from "@/lib/platform/batcher";
import { shopDb } from "@/lib/platform/mysql/db";
import { timeSql } from "@/lib/platform/mysql/sql";
import { rememberSource, type Source } from "./login-source";

// How every way in ends.

/** The values of the two cookies that a login leaves. */
export type LoggedIn = { session: string; device: string };

async function countLogins(_: 0, userIds: number[]): Promise<undefined[]> {
  await shopDb().$executeRawUnsafe(
    `UPDATE seckill_user SET last_login_at = ${timeSql(Date.now())}, login_count = login_count + 1
     WHERE id IN (${userIds})`,
  );
  return [];
}

const logins = once(
  "loginCounts",
  () => new Batcher({ maxBatch: 200, maxWaiting: 20_000, run: countLogins }),
);

async function open(shopper: Shopper, source: Source): Promise<LoggedIn> {
  const [session, device] = await Promise.all([openSession(shopper), rememberSource(shopper, source)]);
  return { session, device };
}

/** `locale` is the language of the page, in which the account's mail is written from now on. */
export async function admit(shopper: Shopper, source: Source, locale: Locale): Promise<LoggedIn> {
  const [loggedIn] = await Promise.all([open(shopper, source), logins().add(0, shopper.id)]);
  const where = { id: shopper.id };
  if (shopper.locale !== locale)
    await reviseAccount(shopper.id, (tx) => tx.user.updateMany({ where, data: { locale } }));
  return loggedIn;
}

/** A new session for somebody whose own change has just ended all of the account's. */
export async function reopen(
  { id, sessionEpoch }: Holder,
  source: Source,
): Promise<LoggedIn | { refused: "loggedOut" }> {
  const [shopper] = await loadShoppers([id]);
  return shopper?.sessionEpoch === sessionEpoch + 1 ? open(shopper, source) : { refused: "loggedOut" };
}
