import { hash } from "node:crypto";
import { type Throttled, take } from "@/lib/accounts/throttle";
import { foldAliases, mailboxOf } from "@/lib/base/mailbox";
import type { LinkKind } from "@/lib/platform/generated/client";
import { mailIsOn } from "@/lib/platform/mail";
import { shopDb, type Transaction } from "@/lib/platform/mysql/db";

/** One statement, whether or not the email has an account. */
export async function queueLinkMail(db: Transaction, kind: LinkKind, email: string): Promise<void> {
  if (!mailIsOn()) return;
  await db.$executeRaw`
    INSERT INTO account_mail (user_id, kind, due_at)
    SELECT id, ${kind}, ${new Date()} FROM seckill_user
    WHERE email = ${email} OR mailbox = ${foldAliases(email)} ORDER BY email = ${email} DESC LIMIT 1`;
}

/** An unknown email is counted and answered like a known one. */
export async function askForLink(
  kind: LinkKind,
  email: string,
  address: string,
): Promise<Throttled | { refused: "noMail" } | undefined> {
  if (!mailIsOn()) return { refused: "noMail" };
  const throttled = await take([
    ["linksByAddress", address],
    ["linksByAccount", `${kind}:${hash("sha256", mailboxOf(email), "base64url")}`],
  ]);
  if (!throttled) await queueLinkMail(shopDb(), kind, email);
  return throttled;
}
