import { createHmac, randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { once } from "@/lib/base/once";
import { OperatorError } from "@/lib/base/operator-error";
import { config } from "./config";
import { shopDb } from "./mysql/db";

/** What is fixed when the shop is made. */
type Identity = { shopId: string; demo: boolean };

const ROW = { id: 1 };

/** A table that exists from a restore's first change to its last. */
export const RESTORE_MARK = "_restore_unfinished";
export const RESTORE_UNFINISHED =
  "A restore of this shop is under way, or was cut short. Let it finish, or run `seckill restore FILE` again.";

/** Filled in by loadIdentity, before anything is served. */
export const identity = once("identity", (): Identity => ({ shopId: "", demo: false }));

const derived = new LRUCache<string, Buffer>({
  max: 100,
  memoMethod: (purpose) => createHmac("sha256", config().SESSION_SECRET).update(purpose).digest(),
});

/** A key for one purpose, the same on every instance of the shop. */
export function derivedSecret(purpose: string): Buffer {
  return derived.memo(purpose);
}

function secretCheck(): string {
  return derivedSecret("secret check").toString("hex");
}

function newIdentity(): { shopId: string; secretCheck: string } {
  return { shopId: randomBytes(5).toString("hex"), secretCheck: secretCheck() };
}

async function refuseUnfinishedRestore(): Promise<void> {
  const marks = await shopDb().$queryRaw<unknown[]>`
    SELECT 1 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ${RESTORE_MARK}`;
  if (marks.length > 0) throw new OperatorError(RESTORE_UNFINISHED);
}

/** Makes the shop, unless the database has one. */
export async function createShop(): Promise<void> {
  await refuseUnfinishedRestore();
  const data = {
    ...ROW,
    ...newIdentity(),
    name: "Seckill Shop",
    currency: "USD",
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC",
    paymentInstructions: "",
  };
  await shopDb().setting.createMany({ data, skipDuplicates: true });
}

/** Only the first call on a database counts. */
export async function decideDemo(demo: boolean): Promise<void> {
  await shopDb().setting.updateMany({ where: { ...ROW, demo: null }, data: { demo } });
}

export async function loadIdentity(): Promise<{ secretMatches: boolean }> {
  await refuseUnfinishedRestore();
  const row = await shopDb().setting.findUniqueOrThrow({ where: ROW });
  Object.assign(identity(), { shopId: row.shopId, demo: row.demo === true });
  return { secretMatches: row.secretCheck === secretCheck() };
}

/** Makes this process's SESSION_SECRET the shop's. */
export async function adoptSecret(): Promise<void> {
  await shopDb().setting.updateMany({ where: ROW, data: { secretCheck: secretCheck() } });
}

/** After a restore. The id names the Redis keys and the cookie, so no gate or session outlives it. */
export async function renewIdentity(): Promise<void> {
  await shopDb().setting.updateMany({ where: ROW, data: newIdentity() });
}
