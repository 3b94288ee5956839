// The textbook flash sale: a session in Redis, a sold-out map, DECR, and one transaction per order.
// It sells from the shop's own tables, and has no time window or rate limit to pay for.
import { PrismaMariaDb } from "@prisma/adapter-mariadb";
import { Redis } from "ioredis";
import { getIronSession } from "iron-session";
import { cookies } from "next/headers";
import { once } from "@/lib/base/once";
import { PrismaClient } from "@/lib/platform/generated/client";

type Wish = { saleId: number; itemId: number; listingId: number; priceMinor: number };

const services = once("textbook", () => {
  const { mysql, redisSocket, keyPrefix, cookieName, password } = JSON.parse(process.env.TEXTBOOK as string);
  return {
    db: new PrismaClient({
      adapter: new PrismaMariaDb(mysql),
      transactionOptions: { maxWait: 60_000, timeout: 60_000 },
    }),
    redis: new Redis({ path: redisSocket, keyPrefix, enableAutoPipelining: true }),
    session: { cookieName, password },
  };
});

const soldOut = new Set<string>();

function answer(status: number, code: string): Response {
  return Response.json({ code }, { status });
}

export function GET(): Response {
  return answer(200, "OK");
}

export async function POST(request: Request): Promise<Response> {
  const { db, redis, session } = services();
  const { saleId, itemId, listingId, priceMinor }: Wish = await request.json();
  const stockKey = `textbook:${saleId}:${itemId}`;
  if (soldOut.has(stockKey)) return answer(409, "SOLD_OUT");

  const { id = "" } = await getIronSession<{ id?: string }>(await cookies(), session);
  const userId = await redis.get(`textbook:session:${id}`);
  if (!userId) return answer(401, "LOGIN_REQUIRED");

  if ((await redis.decr(stockKey)) < 0) {
    soldOut.add(stockKey);
    return answer(409, "SOLD_OUT");
  }
  try {
    return await db.$transaction(async (tx) => {
      // The insert first, so that the hot row is locked for as short a time as can be.
      await tx.reservation.createMany({
        data: {
          ...{ saleId, itemId, listingId, userId: Number(userId), quantity: 1, status: "unpaid" },
          unitPriceMinor: priceMinor,
          ...{ createdAt: new Date(), payBy: new Date(Date.now() + 3_600_000) },
          // The unique index then allows one order per buyer.
          requestKey: new Uint8Array(1),
        },
      });
      const { count } = await tx.item.updateMany({
        where: { saleId, itemId, stockCount: { gt: 0 } },
        data: { stockCount: { decrement: 1 }, heldCount: { increment: 1 } },
      });
      if (count === 0) throw new Error("Sold out");
      return answer(201, "OK");
    });
  } catch {
    await redis.incr(stockKey);
    return answer(409, "QUOTA_EXCEEDED");
  }
}
