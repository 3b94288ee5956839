import { parseId } from "@/lib/base/bounds";
import { shopDb } from "@/lib/platform/mysql/db";
import type { Shopper } from "./shopper";

// An email or a phone can change, and pass to somebody else. So logs name an account by its id, and pages look it up.

/** How a log names an account, as an actor or as a subject. */
export function accountRef(id: number): string {
  return `user:${id}`;
}

/** Undefined for any other text. */
export function idInRef(text: string | null): number | undefined {
  return parseId(text?.match(/^user:(\d+)$/)?.[1]);
}

/** What the console calls an account. Its searches find the account by this. */
export function accountName({ id, email, phone }: Pick<Shopper, "id" | "email" | "phone">): string {
  return email ?? phone ?? accountRef(id);
}

/** The rows, with each reference under `key` replaced by its account's present name. */
export async function withAccountNames<Key extends string, Row extends Record<Key, string | null>>(
  rows: Row[],
  key: Key,
): Promise<Row[]> {
  const ids = [...new Set(rows.flatMap((row) => idInRef(row[key]) ?? []))];
  if (ids.length === 0) return rows;
  const users = await shopDb().user.findMany({
    where: { id: { in: ids } },
    select: { id: true, email: true, phone: true },
  });
  const names = new Map<string | null, string>(users.map((user) => [accountRef(user.id), accountName(user)]));
  return rows.map((row) => ({ ...row, [key]: names.get(row[key]) ?? row[key] }));
}
