import { type LoggedIn, reopen } from "@/lib/accounts/login/admit";
import type { Source } from "@/lib/accounts/login/login-source";
import { type Holder, reviseOwnAccount } from "@/lib/accounts/sessions/sessions";
import { giveBack, type Throttled, type Try, take } from "@/lib/accounts/throttle";
import { shopDb } from "@/lib/platform/mysql/db";
import { checkPassword, hashPassword, NO_PASSWORD } from "./passwords";

/** An account with no password has no current one to give, and needs a recent login instead. */
type Change = { currentPassword: string; newPassword: string; recentLogin: boolean };

async function storedHash(id: number): Promise<string> {
  const user = await shopDb().user.findUniqueOrThrow({ where: { id }, select: { passwordHash: true } });
  return user.passwordHash;
}

export async function hasPassword(userId: number): Promise<boolean> {
  return (await storedHash(userId)) !== NO_PASSWORD;
}

/** Sets or changes it, ends all the account's sessions, and opens a new one for whoever made the change. */
export async function changePassword(
  holder: Holder,
  { currentPassword, newPassword, recentLogin }: Change,
  source: Source,
): Promise<LoggedIn | Throttled | { refused: "wrongPassword" | "staleLogin" | "loggedOut" | "busy" }> {
  const stored = await storedHash(holder.id);
  if (stored === NO_PASSWORD && !recentLogin) return { refused: "staleLogin" };
  const tries: Try[] = [["passwordChanges", String(holder.id)]];
  const throttled = await take(tries);
  if (throttled) return throttled;

  const verdict = stored === NO_PASSWORD ? "right" : await checkPassword(currentPassword, stored);
  if (verdict === "wrong") return { refused: "wrongPassword" };
  const hashed = verdict === "busy" ? verdict : await hashPassword(newPassword);
  if (hashed === "busy") {
    await giveBack(tries);
    return { refused: "busy" };
  }
  const data = { ...hashed, sessionEpoch: { increment: 1 } };
  const made = await reviseOwnAccount(holder, (tx) => tx.user.updateMany({ where: { id: holder.id }, data }));
  return made === "loggedOut" ? { refused: made } : reopen(holder, source);
}
