import { hash } from "node:crypto";
import { groupBy } from "@/lib/base/group-by";
import type { Transaction } from "@/lib/platform/mysql/db";
import { textSql } from "@/lib/platform/mysql/sql";
import type { PostageZone } from "@/lib/shop/delivery";

// The shop's postage by country can change while people wait, so an entry keeps the table that it was made under.

const DIGEST_LENGTH = 12;

/** Under the listing's lock. Returns the digest by which entries name the table. */
export async function keepPostage(tx: Transaction, listingId: number, zones: PostageZone[]): Promise<string> {
  const text = JSON.stringify(zones);
  const digest = hash("sha256", text, "base64url").slice(0, DIGEST_LENGTH);
  await tx.$executeRawUnsafe(
    `INSERT IGNORE INTO entry_postage (listing_id, digest, zones) VALUES (${listingId}, '${digest}', ${textSql(text)})`,
  );
  return digest;
}

/** The tables under which each of these shoppers made the entries that won them something in a sale. */
export async function readEntryPostage(
  db: Transaction,
  saleId: number,
  userIds: number[],
): Promise<(userId: number) => PostageZone[][]> {
  const rows = await db.$queryRawUnsafe<{ userId: number; zones: string }[]>(
    `SELECT user_id AS userId, zones FROM line_entry e FORCE INDEX (entry_user)
       STRAIGHT_JOIN entry_postage p ON p.listing_id = e.listing_id AND digest = postage_digest
     WHERE user_id IN (${userIds}) AND sale_id = ${saleId} AND status = 'offered'`,
  );
  const byUser = groupBy(rows, ({ userId }) => userId);
  return (userId) => (byUser.get(userId) ?? []).map(({ zones }) => JSON.parse(zones));
}
