import { nicknameFrom } from "@/lib/accounts/fields";
import { NO_PASSWORD } from "@/lib/accounts/passwords/passwords";
import { findShoppers, type Shopper } from "@/lib/accounts/shopper";
import type { Contact } from "@/lib/base/contact";
import { foldAliases } from "@/lib/base/mailbox";
import { once } from "@/lib/base/once";
import type { Locale } from "@/lib/i18n/locales";
import { Batcher } from "@/lib/platform/batcher";
import type { Prisma } from "@/lib/platform/generated/client";
import { shopDb, transact } from "@/lib/platform/mysql/db";
import { insertAccounts } from "./insert-accounts";

// Which account an email or a phone belongs to. A crowd of newcomers shares its statements.

type Newcomer = { contact: Contact; locale: Locale };

/** The columns that give an account this contact. Each is unique. */
export function columnsOf({
  kind,
  value,
}: Contact): { email: string; mailbox: string | null } | { phone: string } {
  return kind === "email" ? { email: value, mailbox: foldAliases(value) } : { phone: value };
}

/** Selects the accounts that have one of these contacts, or an alias of one. */
export function having(...contacts: Contact[]): Prisma.UserWhereInput {
  const all = (kind: Contact["kind"]): string[] =>
    contacts.flatMap((one) => (one.kind === kind ? one.value : []));
  const mailboxes = all("email").flatMap((email) => foldAliases(email) ?? []);
  return {
    OR: [{ email: { in: all("email") } }, { mailbox: { in: mailboxes } }, { phone: { in: all("phone") } }],
  };
}

/** The very address comes before an alias, so that each of the accounts which once shared a mailbox keeps its login. */
export function accountOf<Account extends Pick<Shopper, "email" | "mailbox" | "phone">>(
  { kind, value }: Contact,
  accounts: Account[],
): Account | undefined {
  const mailbox = kind === "email" ? foldAliases(value) : null;
  return (
    accounts.find((account) => account[kind] === value) ??
    accounts.find((account) => mailbox !== null && account.mailbox === mailbox)
  );
}

export async function findAccount(contact: Contact): Promise<Shopper | undefined> {
  return accountOf(contact, await findShoppers(having(contact)));
}

async function findOrMakeAll(_: 0, newcomers: Newcomer[]): Promise<(Shopper | undefined)[]> {
  const wanted = having(...newcomers.map(({ contact }) => contact));
  let accounts = await findShoppers(wanted);
  const data = newcomers
    .filter(({ contact }) => !accountOf(contact, accounts))
    .map(({ contact, locale }) => ({
      contact,
      isProved: true,
      nickname: nicknameFrom(contact),
      passwordHash: NO_PASSWORD,
      locale,
    }));
  if (data.length > 0) {
    await transact(shopDb(), (tx) => insertAccounts(tx, data));
    accounts = await findShoppers(wanted);
  }
  return newcomers.map(({ contact }) => accountOf(contact, accounts));
}

const lookups = once(
  "accountLookups",
  () => new Batcher({ maxBatch: 200, maxWaiting: 20_000, everyMs: 60, run: findOrMakeAll }),
);

/** For a contact that has just been proved. Undefined only if its account gave it up in the same instant. */
export function findOrMakeAccount(contact: Contact, locale: Locale): Promise<Shopper | undefined> {
  return lookups().add(0, { contact, locale });
}
