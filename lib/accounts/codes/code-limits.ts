import { createHmac } from "node:crypto";
import { findAccount } from "@/lib/accounts/identities/find-account";
import { isKnownDevice, type Source } from "@/lib/accounts/login/login-source";
import type { Try } from "@/lib/accounts/throttle";
import type { Contact } from "@/lib/base/contact";
import { mailboxOf } from "@/lib/base/mailbox";
import { derivedSecret } from "@/lib/platform/identity";

const LIMITS = {
  send: ["codesBySource", "codesByRecipient"],
  guess: ["guessesBySource", "guessesByRecipient"],
} as const;

/** A browser from which the account has logged in has a count of its own, which no stranger can use up. */
export async function codeTries(what: keyof typeof LIMITS, contact: Contact, source: Source): Promise<Try[]> {
  const [bySource, byRecipient] = LIMITS[what];
  const name = createHmac("sha256", derivedSecret("recipient name"))
    .update(mailboxOf(contact.value))
    .digest("base64url");
  const account = source.device ? await findAccount(contact) : undefined;
  if (account && isKnownDevice(account, source.device)) return [[bySource, name]];
  return [
    [bySource, `${name}:${source.address}`],
    [byRecipient, name],
  ];
}
