import { hash, randomBytes } from "node:crypto";
import { z } from "zod";
import { once } from "@/lib/base/once";
import { coalesce } from "@/lib/platform/batcher";
import { shopDb, transact } from "@/lib/platform/mysql/db";
import { recordShopEvent } from "@/lib/shop/shop-log";

export const MAX_API_KEY_NAME_LENGTH = 100;
const MAX_KEYS_LISTED = 1000;
const PREFIX_LENGTH = 14;
const KEY_SHAPE = /^seckill_[0-9a-f]{64}$/;

export const apiKeyNameField = z
  .string()
  .trim()
  .min(1)
  .max(MAX_API_KEY_NAME_LENGTH)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u);

/** `prefix` is the key's first characters. Times are epoch milliseconds. */
export type ApiKey = {
  id: number;
  name: string;
  prefix: string;
  createdAt: number;
  revokedAt: number | null;
};

// A key is 256 random bits, so a fast hash protects it as well as a slow one would.
function hashOf(key: string): string {
  return hash("sha256", key);
}

/**
 * `name` has passed apiKeyNameField. Returns the key, which is not stored and cannot be shown again.
 * So a form that is sent again, with its `formKey`, replaces the key that it made and never got.
 */
export async function createApiKey(name: string, actor: string, formKey?: string): Promise<string> {
  const key = `seckill_${randomBytes(32).toString("hex")}`;
  const prefix = key.slice(0, PREFIX_LENGTH);
  await transact(shopDb(), async (tx) => {
    if (formKey) await tx.apiKey.deleteMany({ where: { formKey } });
    await tx.apiKey.createMany({
      data: { name, prefix, formKey, keyHash: hashOf(key), createdAt: new Date() },
    });
    await recordShopEvent(tx, { actor, action: "apiKey.create", subject: name, detail: prefix });
  });
  return key;
}

/** In force on every process within a second. An unknown or revoked key is left as it is. */
export function revokeApiKey(id: number, actor: string): Promise<void> {
  return transact(shopDb(), async (tx) => {
    const { count } = await tx.apiKey.updateMany({
      where: { id, revokedAt: null },
      data: { revokedAt: new Date() },
    });
    if (count === 0) return;
    const { name, prefix } = await tx.apiKey.findUniqueOrThrow({ where: { id } });
    await recordShopEvent(tx, { actor, action: "apiKey.revoke", subject: name, detail: prefix });
  });
}

/** Keys that work, newest first, and then the revoked. */
export async function listApiKeys(): Promise<ApiKey[]> {
  const rows = await shopDb().apiKey.findMany({
    omit: { keyHash: true, formKey: true },
    orderBy: [{ revokedAt: { sort: "desc", nulls: "first" } }, { id: "desc" }],
    take: MAX_KEYS_LISTED,
  });
  return rows.map((row) => ({
    ...row,
    createdAt: row.createdAt.getTime(),
    revokedAt: row.revokedAt?.getTime() ?? null,
  }));
}

async function poll(): Promise<void> {
  const startedAt = performance.now();
  const rows = await shopDb().apiKey.findMany({
    where: { revokedAt: null },
    select: { keyHash: true, name: true },
  });
  // A read that was stuck must not bring a revoked key back.
  if (startedAt < known().polledAt) return;
  known().polledAt = startedAt;
  known().actors = new Map(rows.map(({ keyHash, name }) => [keyHash, `api:${name}`]));
}

const known = once("apiKeys", () => ({
  actors: new Map<string, string>(),
  polledAt: 0,
  refresh: coalesce(poll),
}));

export function refreshApiKeys(): Promise<void> {
  return known().refresh();
}

/** From memory: who a key that works stands for in the logs. */
export function knownApiActor(key: string): string | undefined {
  return known().actors.get(hashOf(key));
}

/** Also finds a key that was made since the last poll. */
export async function findApiActor(key: string): Promise<string | undefined> {
  if (!KEY_SHAPE.test(key)) return undefined;
  await refreshApiKeys();
  return knownApiActor(key);
}
