import { userIdOf } from "@/bench/crowd";
import type { Figure, Run } from "@/bench/figures";
import { buyRequest, checkoutRequest, ORDERED, PAID } from "@/bench/requests";
import { storeSession } from "@/lib/accounts/sessions/sessions";
import { loadShoppers } from "@/lib/accounts/shopper";
import { chunks } from "@/lib/base/chunks";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { atLeast, type Scenario, type Scene } from "./scene";

const MOST_SECONDS = 3;
const ALL_ON = {
  perHousehold: true,
  rules: ["verifiedEmail", "verifiedPhone"].map((kind) => ({ kind, value: "true" })),
};

/** Not by reviseAccount: the shop would spend the runs on learning of a whole crowd's changes. */
async function proveContacts(byUser: Map<number, string>): Promise<void> {
  for (const ids of chunks(
    [...byUser.keys()].sort((a, b) => a - b),
    2000,
  )) {
    await shopDb().$executeRawUnsafe(
      `UPDATE seckill_user SET email_verified = TRUE, phone = CONCAT('+86', 12000000000 + id) WHERE id IN (${ids})`,
    );
    const storing = (await loadShoppers(ids)).map((shopper) => {
      const cookie = byUser.get(shopper.id) as string;
      return storeSession(shopper, cookie.slice(cookie.indexOf("=") + 1));
    });
    await Promise.all(storing);
  }
}

/** The rules are checked at buying, and the limit per household at checkout, so both are measured. */
async function buyAndCheckOut(
  { bench, shop }: Scene,
  byUser: Map<number, string>,
  on: boolean,
): Promise<[Run, Run]> {
  const seconds = Math.min(MOST_SECONDS, bench.plan.seconds);
  const sale = await bench.sale(shop, on ? ALL_ON : {});
  const where = { saleId: sale.id };
  const buying = await bench.orders(shop, sale.id, {
    template: buyRequest(sale),
    cookies: [...byUser.values()],
    expect: ORDERED,
    seconds,
  });
  const held = await saleDb().reservation.findMany({ where, select: { id: true, userId: true } });
  const load = await bench.load(shop, {
    // To the account's own address, so that each is another household.
    template: { ...checkoutRequest(), body: { orderIds: ["{id}"], method: "test" } },
    cookies: held.map(({ id, userId }) => `${byUser.get(userId)}\t${id}`),
    expect: PAID,
    seconds,
  });
  const checkingOut = await bench.committed(load, async () => {
    const found = await saleDb().order.aggregate({
      where: { ...where, status: "paid" },
      _count: true,
      _max: { paidAt: true },
    });
    return { count: found._count, last: found._max.paidAt };
  });
  if (on && (await saleDb().householdClaim.count()) === 0)
    throw new Error("The limit per household was not on");
  await bench.auditAndClear();
  return [buying, checkingOut];
}

/** Off and on take turns, so that a machine that drifts slows both alike. */
export const oneShareOrders: Scenario = async (scene) => {
  const { bench, crowd } = scene;
  const byUser = new Map(crowd.map((cookie) => [userIdOf(cookie), cookie]));
  await proveContacts(byUser);
  const [off, on]: [[Run, Run][], [Run, Run][]] = [[], []];
  // Warms checkout up, with shoppers whom no run reaches, since these use up their rate limit.
  await buyAndCheckOut(scene, new Map([...byUser].slice(-2000)), true);
  for (let run = 0; run < bench.plan.runs; run++) {
    off.push(await buyAndCheckOut(scene, byUser, false));
    on.push(await buyAndCheckOut(scene, byUser, true));
  }
  for (const [step, name] of ["Orders", "Checkouts"].entries()) {
    const figure = (state: string, runs: [Run, Run][]): Figure => ({
      name: `${name}, one share ${state}`,
      unit: "/s",
      runs: runs.map((both) => both[step] as Run),
    });
    bench.add(figure("off", off), {});
    bench.add(figure("on", on), atLeast(0.9, figure("off", off)));
  }
};
