import { nicknameFrom } from "@/lib/accounts/fields";
import { loadShoppers } from "@/lib/accounts/shopper";
import { giveBack, type Throttled, type Try, take } from "@/lib/accounts/throttle";
import { shopDb, transact } from "@/lib/platform/mysql/db";
import { queueLinkMail } from "./ask-for-link";
import { admit, type Credentials, type LoggedIn } from "./log-in";
import type { Source } from "./login-source";
import { hashPassword } from "./passwords";

/** Makes an account and logs it in. */
export async function register(
  { email, password, nickname, locale }: Credentials & { nickname: string },
  source: Source,
): Promise<LoggedIn | Throttled | { refused: "emailTaken" | "busy" }> {
  const tries: Try[] = [["registrations", source.address]];
  const throttled = await take(tries);
  if (throttled) return throttled;

  const hashed = await hashPassword(password);
  if (hashed === "busy") {
    await giveBack(tries);
    return { refused: "busy" };
  }
  const now = new Date();
  const made = await transact(shopDb(), async (tx) => {
    const { count } = await tx.user.createMany({
      data: {
        ...hashed,
        email,
        nickname: nickname || nicknameFrom(email),
        locale,
        registeredAt: now,
        lastLoginAt: now,
        loginCount: 1,
      },
      skipDuplicates: true,
    });
    if (count > 0) await queueLinkMail(tx, "verify", email);
    return count > 0;
  });
  if (!made) return { refused: "emailTaken" };

  const { id } = await shopDb().user.findUniqueOrThrow({ where: { email }, select: { id: true } });
  const [shopper] = await loadShoppers([id]);
  // In the meantime `admin create` may have given the account to somebody else.
  return shopper?.sessionEpoch === 0 ? admit(shopper, source) : { refused: "emailTaken" };
}
