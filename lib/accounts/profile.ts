import type { Address } from "@/lib/base/address";
import { once } from "@/lib/base/once";
import type { Locale } from "@/lib/i18n/locales";
import { Batcher } from "@/lib/platform/batcher";
import { textSql } from "@/lib/platform/mysql/sql";
import { type Holder, reviseOwnAccount, reviseOwnAccounts } from "./sessions/sessions";
import type { Shopper } from "./shopper";

/** What is left out stays as it is. */
export async function saveProfile(
  holder: Holder,
  { nickname, avatar }: { nickname?: string; avatar?: string | null },
): Promise<void> {
  await reviseOwnAccount(holder, (tx) =>
    tx.user.updateMany({ where: { id: holder.id }, data: { nickname, avatar } }),
  );
}

/** The language in which the account's mail is written. */
export async function saveLocale(shopper: Shopper, locale: Locale): Promise<void> {
  if (shopper.locale === locale) return;
  await reviseOwnAccount(shopper, (tx) =>
    tx.user.updateMany({ where: { id: shopper.id }, data: { locale } }),
  );
}

export async function saveAddress(holder: Holder, address: Address): Promise<void> {
  const userId = holder.id;
  // An upsert cannot race here, under the account's lock.
  await reviseOwnAccount(holder, (tx) =>
    tx.address.upsert({ where: { userId }, create: { ...address, userId }, update: address }),
  );
}

type FirstAddress = Holder & { address: Address };

const FIELDS = [
  "recipient",
  "phone",
  "country",
  "region",
  "city",
  "street",
  "postcode",
  "street2",
  "district",
] as const;

async function insertAddresses(_: 0, batch: FirstAddress[]): Promise<undefined[]> {
  await reviseOwnAccounts(batch, (tx, loggedIn) => {
    const rows = loggedIn.map(
      ({ id, address }) => `(${id},${FIELDS.map((field) => textSql(address[field] ?? ""))})`,
    );
    return tx.$executeRawUnsafe(
      `INSERT INTO address (user_id, ${FIELDS}) VALUES ${rows} ON DUPLICATE KEY UPDATE user_id = user_id`,
    );
  });
  return [];
}

const firstAddresses = once(
  "firstAddresses",
  () => new Batcher({ maxBatch: 500, maxWaiting: 20_000, everyMs: 100, run: insertAddresses }),
);

/** Gives an account the address of its order, unless it has one by now. Many winners to a transaction. */
export function keepFirstAddress({ id, sessionEpoch }: Holder, address: Address): Promise<void> {
  return firstAddresses().add(0, { id, sessionEpoch, address });
}
