import type { DrawAnswer } from "@/lib/base/line-wire";

/** Few enough that the page keeps answering between them. */
const HASHES_AT_ONCE = 1000;

export type Verdict = "verified" | "wrongSecret" | "wrongOrder";

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const encoder = new TextEncoder();

function toHex(bytes: ArrayBuffer): string {
  return Array.from(new Uint8Array(bytes), (byte) => HEX[byte]).join("");
}

async function sha256(bytes: BufferSource): Promise<string> {
  return toHex(await crypto.subtle.digest("SHA-256", bytes));
}

/** Works out every ticket's rank by the published formula, with the browser's own cryptography. */
export async function verifyDraw(
  { commitment, secret, items }: DrawAnswer,
  onProgress: (ticketsChecked: number) => void,
): Promise<Verdict> {
  const bytes = Uint8Array.from(secret?.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  if (bytes.length !== 32 || (await sha256(bytes)) !== commitment) return "wrongSecret";
  const key = await crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  let checked = 0;
  for (const { tickets } of items) {
    const digest = await sha256(encoder.encode([...tickets].sort().join("\n")));
    let lastRank = "";
    for (let from = 0; from < tickets.length; from += HASHES_AT_ONCE) {
      const signing = tickets
        .slice(from, from + HASHES_AT_ONCE)
        .map((ticket) => crypto.subtle.sign("HMAC", key, encoder.encode(`${digest}:${ticket}`)));
      for (const rank of (await Promise.all(signing)).map(toHex)) {
        if (rank <= lastRank) return "wrongOrder";
        lastRank = rank;
      }
      checked += signing.length;
      onProgress(checked);
    }
  }
  return "verified";
}
