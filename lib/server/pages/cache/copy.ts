import { hash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Reply } from "@/lib/api/http";
import {
  contentSecurityPolicy,
  inlineScriptHashes,
  securityHeaders,
} from "@/lib/server/pages/security-headers";

/** A page or a file, as the replies that its visitors may need. */
export type Copy = { etag: string; plain: Reply; gzipped: Reply; unchanged: Reply };

type Original = {
  status: number;
  contentType: string;
  cacheControl: string;
  location?: string;
  body: Buffer;
};

export async function toCopy({ status, contentType, cacheControl, location, body }: Original): Promise<Copy> {
  const etag = `W/"${hash("sha1", body, "base64url")}"`;
  const validators = ["etag", etag, "vary", "accept-encoding, rsc", "cache-control", cacheControl];
  const scripts = contentType.startsWith("text/html") ? inlineScriptHashes(body.toString()) : [];
  const headers = Object.entries({
    "content-type": contentType,
    ...(location && { location }),
    ...securityHeaders(contentSecurityPolicy(scripts)),
  }).flat();
  const withBody = (bytes: Buffer, ...more: string[]): Reply => ({
    status,
    headers: [...validators, ...headers, "content-length", String(bytes.length), ...more],
    body: bytes,
  });
  return {
    etag,
    plain: withBody(body),
    gzipped: withBody(await promisify(gzip)(body), "content-encoding", "gzip"),
    unchanged: { status: 304, headers: validators, body: "" },
  };
}

export function replyFrom(copy: Copy, { headers }: IncomingMessage): Reply {
  if (copy.plain.status === 200 && headers["if-none-match"]?.includes(copy.etag)) return copy.unchanged;
  return /\bgzip\b(?!;\s*q=0(?![.\d]*[1-9]))/.test(headers["accept-encoding"] ?? "")
    ? copy.gzipped
    : copy.plain;
}
