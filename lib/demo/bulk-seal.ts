import { createCipheriv, createHmac, pbkdf2Sync, randomBytes } from "node:crypto";
import { SESSION_SECONDS, type SessionId } from "@/lib/accounts/sessions/cookie";
import { config } from "@/lib/platform/config";

function saltedKey(): { salt: string; key: Buffer } {
  const salt = randomBytes(32).toString("hex");
  return { salt, key: pbkdf2Sync(config().SESSION_SECRET, salt, 1, 32, "sha1") };
}

/**
 * Seals sessions in iron-session's format, for a crowd. iron-session derives two keys for every cookie through
 * WebCrypto; deriving them once is many times quicker. The shop unseals these at the same cost as any other.
 */
export function bulkSealer(): (session: SessionId) => string {
  const encryption = saltedKey();
  const integrity = saltedKey();
  const expiresAt = Date.now() + SESSION_SECONDS * 1000;
  return ({ userId, token }) => {
    const iv = randomBytes(16);
    const cipher = createCipheriv("aes-256-cbc", encryption.key, iv);
    const sealed = Buffer.concat([
      cipher.update(JSON.stringify({ id: `${userId}.${token}` })),
      cipher.final(),
    ]);
    const body = `Fe26.2*1*${encryption.salt}*${iv.toString("base64url")}*${sealed.toString("base64url")}*${expiresAt}`;
    return `${body}*${integrity.salt}*${createHmac("sha256", integrity.key).update(body).digest("base64url")}~2`;
  };
}
