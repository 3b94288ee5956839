import type { Contact } from "@/lib/base/contact";
import { foldAliases } from "@/lib/base/mailbox";
import type { Locale } from "@/lib/i18n/locales";
import type { Transaction } from "@/lib/platform/mysql/db";
import { textSql, timeSql } from "@/lib/platform/mysql/sql";

export type NewAccount = {
  contact: Contact;
  isProved: boolean;
  nickname: string;
  passwordHash: string;
  locale: Locale;
};

/** Leaves out those whose contact has an account. In SQL, because Prisma would compile each batch's statement anew. */
export async function insertAccounts(tx: Transaction, accounts: NewAccount[]): Promise<void> {
  const now = timeSql(Date.now());
  const rows = accounts.map(({ contact: { kind, value }, isProved, nickname, passwordHash, locale }) => {
    const contact = kind === "email" ? [value, foldAliases(value), null] : [null, null, value];
    const texts = [...contact, nickname, passwordHash, locale].map(textSql);
    return `(${texts},${kind === "email" && isProved},${now})`;
  });
  await tx.$executeRawUnsafe(
    `INSERT IGNORE INTO seckill_user (email, mailbox, phone, nickname, password_hash, locale, email_verified, registered_at)
     VALUES ${rows}`,
  );
}
