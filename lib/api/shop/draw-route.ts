import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { LRUCache } from "lru-cache";
import Negotiator from "negotiator";
import { type Call, REFUSALS, type Reply, type Route, reply } from "@/lib/api/http";
import { readDrawResult } from "@/lib/line/draw-result";
import { hasDraw, isPublic, type ListedSale } from "@/lib/sales/sale";
import { findSale, isSnapshotTrusted } from "@/lib/sales/snapshot";

const JSON_TYPE = "application/json; charset=utf-8";
const UNDRAWN_MS = 100;
/** Room for a million tickets. */
const MAX_BYTES = 64 * 1024 * 1024;
const DRAWN_MS = 3600_000;

type Forms = { plain: Reply; gzipped: Reply };

/** By sale and revision, since an edit may add items. A crowd that asks together shares one read. */
const replies = new LRUCache<string, Forms, ListedSale>({
  max: 200,
  maxSize: MAX_BYTES,
  sizeCalculation: ({ plain, gzipped }) => plain.body.length + gzipped.body.length,
  ttl: UNDRAWN_MS,
  ignoreFetchAbort: true,
  async fetchMethod(_key, _stale, { context: sale, options }) {
    const result = await readDrawResult(sale);
    const drawn = result.secret !== null;
    if (drawn) options.ttl = DRAWN_MS;
    const body = Buffer.from(JSON.stringify(result));
    const caching = drawn ? "public, max-age=60" : "public, max-age=0, s-maxage=1";
    const headers = ["cache-control", caching, "vary", "accept-encoding"];
    return {
      plain: reply(200, JSON_TYPE, body, headers),
      gzipped: reply(200, JSON_TYPE, await promisify(gzip)(body), [...headers, "content-encoding", "gzip"]),
    };
  },
});

async function answer({ request, params }: Call): Promise<Reply> {
  if (!isSnapshotTrusted(Date.now())) return REFUSALS.BUSY;
  const sale = await findSale(Number(params[0]));
  if (!sale || !isPublic(sale) || !hasDraw(sale)) return REFUSALS.NOT_FOUND;
  const { plain, gzipped } = await replies.forceFetch(`${sale.id}:${sale.revision}`, { context: sale });
  return new Negotiator(request).encoding(["gzip", "identity"]) === "gzip" ? gzipped : plain;
}

export const drawRoute: Route = {
  method: "GET",
  path: /^\/api\/sales\/(\d+)\/draw$/,
  answer,
  timeoutMs: 10_000,
};
