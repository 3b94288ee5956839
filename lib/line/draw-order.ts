import { createHash, createHmac, createSecretKey } from "node:crypto";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { groupBy } from "@/lib/base/group-by";

const HASHES_PER_TURN = 2000;

/** Random hex, sorted a first digit at a time, so that no single sort holds up the process. */
async function sortHex(texts: string[]): Promise<string[]> {
  const parts = [...groupBy(texts, (text) => text.charCodeAt(0))].sort(([a], [b]) => a - b);
  for (const [, part] of parts) {
    part.sort();
    if (texts.length > HASHES_PER_TURN) await letOthersRun();
  }
  return parts.flatMap(([, part]) => part);
}

/** The published formula: one item's tickets in drawn order. The order in which they are given has no say. */
export async function drawOrder(secretHex: string, tickets: string[]): Promise<string[]> {
  const digest = createHash("sha256")
    .update((await sortHex(tickets)).join("\n"))
    .digest("hex");
  const key = createSecretKey(secretHex, "hex");
  const ranked: string[] = [];
  for (const ticket of tickets) {
    const rank = createHmac("sha256", key).update(`${digest}:${ticket}`).digest("hex");
    if (ranked.push(rank + ticket) % HASHES_PER_TURN === 0) await letOthersRun();
  }
  return (await sortHex(ranked)).map((text) => text.slice(digest.length));
}
