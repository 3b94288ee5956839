import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { loadShoppers, type Shopper } from "@/lib/accounts/shopper";
import { giveBack, type Throttled, type Try, take } from "@/lib/accounts/throttle";
import { shopDb } from "@/lib/platform/mysql/db";
import { admit, type LoggedIn } from "./log-in";
import type { Source } from "./login-source";
import { checkPassword, hashPassword } from "./passwords";

/** Ends all the account's sessions, and opens a new one for whoever made the change. */
export async function changePassword(
  { id, sessionEpoch }: Shopper,
  { currentPassword, newPassword }: { currentPassword: string; newPassword: string },
  source: Source,
): Promise<LoggedIn | Throttled | { refused: "wrongPassword" | "loggedOut" | "busy" }> {
  const tries: Try[] = [["passwordChanges", String(id)]];
  const throttled = await take(tries);
  if (throttled) return throttled;

  const user = await shopDb().user.findUniqueOrThrow({ where: { id }, select: { passwordHash: true } });
  const verdict = await checkPassword(currentPassword, user.passwordHash);
  if (verdict === "wrong") return { refused: "wrongPassword" };
  const hashed = verdict === "busy" ? verdict : await hashPassword(newPassword);
  if (hashed === "busy") {
    await giveBack(tries);
    return { refused: "busy" };
  }

  // Of two changes at once, the first has ended the session that asks for the second.
  const { count } = await reviseAccount(id, (tx) =>
    tx.user.updateMany({ where: { id, sessionEpoch }, data: { ...hashed, sessionEpoch: sessionEpoch + 1 } }),
  );
  const [shopper] = await loadShoppers([id]);
  if (count === 0 || shopper?.sessionEpoch !== sessionEpoch + 1) return { refused: "loggedOut" };
  return admit(shopper, source);
}
