import { readLink, spendLink } from "@/lib/accounts/login/links";
import { isKnownDevice, type Source } from "@/lib/accounts/login/login-source";
import { checkCredentials, type PasswordRefusal } from "@/lib/accounts/passwords/log-in";
import type { Holder } from "@/lib/accounts/sessions/sessions";
import type { AccountLink } from "@/lib/platform/generated/client";
import { proveEmail } from "./prove-email";

// The link alone shows only who reads the mailbox. If that were enough, its owner could be led to vouch for an account
// that a stranger made, and whose password the stranger keeps.

/** Who follows a link: their browser, and the account that it is logged in to. */
type Visitor = { source: Source; holder: Holder | undefined };

export function holdsAccount(
  { login: email, link: { userId, sessionEpoch } }: { login: string; link: AccountLink },
  { source, holder }: Visitor,
): boolean {
  return holder?.id === userId || isKnownDevice({ email, sessionEpoch }, source.device);
}

/** `password` is needed from somebody who is not known to hold the account. */
export async function verifyEmail(
  token: string,
  password: string,
  visitor: Visitor,
): Promise<PasswordRefusal | { refused: "voidLink" } | undefined> {
  const found = await readLink("verify", token);
  if (found.state !== "open") return { refused: "voidLink" };
  const { login: email, link } = found;
  if (!holdsAccount(found, visitor)) {
    const checked = await checkCredentials(
      { contact: { kind: "email", value: email }, password },
      visitor.source,
    );
    if ("refused" in checked) return checked;
  }
  const proof = { userId: link.userId, email, heldEpoch: link.sessionEpoch };
  return (await spendLink("verify", token, (tx) => proveEmail(tx, proof)))
    ? undefined
    : { refused: "voidLink" };
}
