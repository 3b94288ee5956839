import { nicknameFrom } from "@/lib/accounts/fields";
import { NO_PASSWORD } from "@/lib/accounts/passwords/passwords";
import { findShoppers, type Shopper } from "@/lib/accounts/shopper";
import type { Contact } from "@/lib/base/contact";
import { once } from "@/lib/base/once";
import type { Locale } from "@/lib/i18n/locales";
import { Batcher } from "@/lib/platform/batcher";
import { shopDb, transact } from "@/lib/platform/mysql/db";

// Which account an email or a phone belongs to. A crowd of newcomers shares its statements.

type Newcomer = { contact: Contact; locale: Locale };

export function having({ kind, value }: Contact): { email: string } | { phone: string } {
  return kind === "email" ? { email: value } : { phone: value };
}

export async function findAccount(contact: Contact): Promise<Shopper | undefined> {
  return (await findShoppers(having(contact)))[0];
}

/** By email and by phone. */
async function findAll(newcomers: Newcomer[]): Promise<Map<string | null, Shopper>> {
  const all = (kind: Contact["kind"]): { in: string[] } => ({
    in: newcomers.flatMap(({ contact }) => (contact.kind === kind ? contact.value : [])),
  });
  const found = await findShoppers({ OR: [{ email: all("email") }, { phone: all("phone") }] });
  return new Map(found.flatMap((shopper) => [shopper.email, shopper.phone].map((key) => [key, shopper])));
}

async function findOrMakeAll(_: 0, newcomers: Newcomer[]): Promise<(Shopper | undefined)[]> {
  let accounts = await findAll(newcomers);
  const data = newcomers
    .filter(({ contact }) => !accounts.has(contact.value))
    .map(({ contact, locale }) => ({
      ...having(contact),
      emailVerified: contact.kind === "email",
      nickname: nicknameFrom(contact),
      passwordHash: NO_PASSWORD,
      locale,
      registeredAt: new Date(),
    }));
  if (data.length > 0) {
    await transact(shopDb(), (tx) => tx.user.createMany({ data, skipDuplicates: true }));
    accounts = await findAll(newcomers);
  }
  return newcomers.map(({ contact }) => accounts.get(contact.value));
}

const lookups = once(
  "accountLookups",
  () => new Batcher({ maxBatch: 200, maxWaiting: 20_000, run: findOrMakeAll }),
);

/** For a contact that has just been proved. Undefined only if its account gave it up in the same instant. */
export function findOrMakeAccount(contact: Contact, locale: Locale): Promise<Shopper | undefined> {
  return lookups().add(0, { contact, locale });
}
