import { shopDb, transact } from "@/lib/platform/mysql/db";
import { recordShopEvent } from "@/lib/shop/shop-log";
import { makeLink, readLink, spendLink } from "./links";
import { hashPassword } from "./passwords";

/** Ends all the account's sessions, and voids its other links. */
export async function resetPassword(
  token: string,
  password: string,
): Promise<{ refused: "voidLink" | "busy" } | undefined> {
  // Before the hashing, which a stranger must not be able to cause.
  if ((await readLink("reset", token)).state !== "open") return { refused: "voidLink" };
  const hashed = await hashPassword(password);
  if (hashed === "busy") return { refused: "busy" };
  return (await spendLink("reset", token, hashed)) ? undefined : { refused: "voidLink" };
}

/** For an admin to hand over, so it needs no mail. An unknown or blocked account gets none. */
export function makeResetLink(userId: number, actor: string): Promise<string | undefined> {
  return transact(shopDb(), async (tx) => {
    const user = await tx.user.findFirst({ where: { id: userId, blocked: false } });
    if (!user) return undefined;
    await recordShopEvent(tx, { actor, action: "shopper.resetLink", subject: user.email });
    return makeLink(tx, user, "reset", "admin");
  });
}
