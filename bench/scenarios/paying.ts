import { type BenchSale, CONNECTIONS } from "@/bench/bench";
import { userIdOf } from "@/bench/crowd";
import { percentile, type Run } from "@/bench/figures";
import { watchCpu } from "@/bench/machine";
import { inLanes, paced, summary } from "@/bench/pacing";
import { buyRequest, checkoutRequest, ORDERED, PAID } from "@/bench/requests";
import { Browser } from "@/lib/demo/drop/browser";
import { payByTestCard, seePaidOrder } from "@/lib/demo/drop/stranger";
import { Traffic } from "@/lib/demo/drop/traffic";
import { saleDb } from "@/lib/platform/mysql/db";
import { until } from "@/tests/support/sales";
import { atLeast, atMost, reserveUnits, type Scenario, type Scene } from "./scene";

const ORDER_PAGES = 1000;
/** As in the drop, whose 500 winners come in 5 s. */
const PAYMENTS_PER_SECOND = 100;
/** Several times what the pages' process renders on a quiet machine. */
const RENDERS_PER_SECOND = 300;
/** A page that is rendered for each visitor. */
const PERSONAL_PAGE = "/en/account";

type Winner = { cookie: string; reservationId: number };

type Connected<Person> = Person & { browser: Browser };

/** Each has a page of the shop open. Connecting in the rush would hold their load back, since a worker accepts one a tick. */
function connect<Person extends { cookie: string }>(
  traffic: Traffic,
  people: Person[],
): Promise<Connected<Person>[]> {
  return Promise.all(
    people.map(async (person) => {
      const browser = new Browser(traffic, person.cookie);
      await browser.call("/api/me");
      return { ...person, browser };
    }),
  );
}

/** For the same reason. wrk opens its connections as it starts, and by two orders on each they are all in. */
async function buyersHaveConnected(
  { bench }: Scene,
  { id: saleId }: BenchSale,
  earlier: number,
): Promise<void> {
  const wanted = earlier + bench.scaled(2 * CONNECTIONS);
  await until(async () => (await saleDb().reservation.count({ where: { saleId } })) >= wanted);
}

/** Some of `cookies` buy, for `seconds` or until each has a unit. */
async function winnersOf(
  { bench, shop }: Scene,
  sale: BenchSale,
  cookies: string[],
  seconds: number,
): Promise<Winner[]> {
  await bench.orders(shop, sale.id, {
    template: buyRequest(sale),
    cookies,
    expect: ORDERED,
    seconds,
    connections: 256,
  });
  const byUser = new Map(cookies.map((cookie) => [userIdOf(cookie), cookie]));
  const held = await saleDb().reservation.findMany({
    where: { saleId: sale.id },
    select: { id: true, userId: true },
  });
  return held.map(({ id, userId }) => ({ cookie: byUser.get(userId) as string, reservationId: id }));
}

export const checkouts: Scenario = async (scene) => {
  const { bench, shop, crowd, against } = scene;
  const once = async (): Promise<Run> => {
    const sale = await bench.sale(shop);
    // A checkout is dearer than a purchase, so these last.
    const winners = await winnersOf(scene, sale, crowd, bench.plan.seconds);
    const run = await bench.load(shop, {
      template: checkoutRequest(),
      cookies: winners.map(({ cookie, reservationId }) => `${cookie}\t${reservationId}`),
      expect: PAID,
    });
    return bench.committed(run, async () => {
      const where = { saleId: sale.id, status: "paid" as const };
      const found = await saleDb().order.aggregate({ where, _count: true, _max: { paidAt: true } });
      return { count: found._count, last: found._max.paidAt };
    });
  };
  await bench.figure("Checkouts paid by test card", "/s", once, atLeast(4, against.orders));
};

/** The browsers have the page's files and a connection, as after a checkout. */
export const orderPages: Scenario = (scene) => {
  const { bench, shop, crowd } = scene;
  const once = async (): Promise<Run> => {
    const count = bench.scaled(ORDER_PAGES);
    const sale = await bench.sale(shop, { stock: count });
    const waiting = await winnersOf(scene, sale, crowd, 1);
    if (waiting.length !== count) throw new Error(`Only ${waiting.length} of ${count} could buy`);
    const traffic = new Traffic(shop.url);
    const buyers: { browser: Browser; orderId: number }[] = [];
    await inLanes(
      16,
      () => waiting.length > 0,
      async () => {
        const { cookie, reservationId } = waiting.pop() as Winner;
        const browser = new Browser(traffic, cookie);
        const orderId = await payByTestCard(browser, reservationId);
        await seePaidOrder(browser, orderId, "link");
        buyers.push({ browser, orderId });
      },
    );

    const cpu = watchCpu(shop.pids, bench.plan.storePids);
    const start = performance.now();
    const times = await Promise.all(
      buyers.map(({ browser, orderId }) =>
        seePaidOrder(browser, orderId, "document").then(
          () => performance.now() - start,
          () => Number.POSITIVE_INFINITY,
        ),
      ),
    );
    for (const { browser } of buyers) browser.close();
    return {
      value: percentile(times, 100) / 1000,
      connections: count,
      p50Ms: percentile(times, 50),
      p99Ms: percentile(times, 99),
      unexpected: traffic.failed,
      note: [cpu(), ...traffic.failures.keys()].join("; "),
    };
  };
  return bench.figure("1,000 order pages at once: all shown after", "s", once, atMost(2));
};

/** Payments take the lock that buyers wait for, so a payment that waited for a page would hold them up. */
export const buyingWhilePaying: Scenario = async (scene) => {
  const { bench, shop, crowd } = scene;
  const loadSeconds = bench.plan.seconds + 5;
  const payers = crowd.slice(0, PAYMENTS_PER_SECOND * loadSeconds);
  const buyers = crowd.slice(payers.length);
  const p99Of = (run: Run): Run => ({ ...run, value: run.p99Ms ?? 0, cpuUs: undefined });

  const overloaded = async (): Promise<Run> => {
    const sale = await bench.sale(shop);
    const winners = await winnersOf(scene, sale, payers, 1);
    const traffic = new Traffic(shop.url);
    const paying = await connect(traffic, winners);
    const visiting = await connect(
      traffic,
      buyers.slice(-RENDERS_PER_SECOND * loadSeconds).map((cookie) => ({ cookie })),
    );
    const pay = async (): Promise<string> => {
      const { browser, reservationId } = paying.pop() as Connected<Winner>;
      await payByTestCard(browser, reservationId).finally(() => browser.close());
      return "paid";
    };
    const render = async (): Promise<string> => {
      const { browser } = visiting.pop() as Connected<object>;
      const { status } = await browser.send({ path: PERSONAL_PAGE, unread: true });
      browser.close();
      // Turning some away is what the shop should do in an overload.
      return { 200: "pages", 503: "pages told busy" }[status] ?? "failed";
    };

    const buying = reserveUnits(scene, sale, buyers);
    await buyersHaveConnected(scene, sale, winners.length);
    const [payments, pages] = await Promise.all([
      paced(PAYMENTS_PER_SECOND, buying, () => pay().catch(() => "failed")),
      paced(RENDERS_PER_SECOND, buying, () => render().catch(() => "failed")),
    ]);
    const run = await buying;
    for (const { browser } of [...paying, ...visiting]) browser.close();
    const paid = await saleDb().order.count({ where: { saleId: sale.id, status: "paid" } });
    const shed = traffic.failures.get(`503 GET ${PERSONAL_PAGE}`) ?? 0;
    const unexpected =
      (run.unexpected ?? 0) +
      (payments.length - paid) +
      Math.max(traffic.failed - shed, pages.filter(({ result }) => result === "failed").length);
    return p99Of({
      ...run,
      unexpected,
      note: `${Math.round(run.value)} orders/s, ${summary([...payments, ...pages])}`,
    });
  };

  // Warms all of it up, so that the figure does not depend on which scenarios ran before.
  await overloaded();
  await bench.auditAndClear();
  const quiet = await bench.figure("p99 of buying, quiet", "ms", async () =>
    p99Of(await reserveUnits(scene, undefined, buyers)),
  );
  await bench.figure(
    "p99 of buying during 100 payments/s and a page overload",
    "ms",
    overloaded,
    atMost(2, quiet),
  );
};
