import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { shopperOf } from "@/lib/accounts/sessions/sessions";
import { saleDb } from "@/lib/platform/mysql/db";

/** Reads the stock, then writes it, with no lock: it oversells, which proves that the checks can see that. */
export async function startNaiveSeller(listingId: number) {
  const server = createServer(async (request, response) => {
    const { saleId, itemId } = (await json(request)) as { saleId: number; itemId: number };
    const shopper = await shopperOf(request.headers.cookie);
    const { stockCount } = await saleDb().item.findFirstOrThrow({ where: { saleId, itemId } });
    if (stockCount < 1) return void response.writeHead(409).end('{"code":"SOLD_OUT"}');
    await saleDb().item.updateMany({ where: { saleId, itemId }, data: { stockCount: stockCount - 1 } });
    const { id } = await saleDb().reservation.create({
      data: {
        ...{ saleId, listingId, itemId, userId: shopper?.id as number, quantity: 1, status: "unpaid" },
        ...{ unitPriceMinor: 0, createdAt: new Date(), payBy: new Date(Date.now() + 900_000) },
        requestKey: Buffer.from(request.headers["idempotency-key"] as string),
      },
    });
    response.writeHead(201).end(JSON.stringify({ code: "OK", order: { id } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => void server.close(),
  };
}
