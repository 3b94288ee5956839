import type { BenchSale, LoadRun } from "@/bench/bench";
import type { Run } from "@/bench/figures";
import { buyRequest, meRequest, ORDERED } from "@/bench/requests";
import { saleDb } from "@/lib/platform/mysql/db";
import { drawAt, drawOf, verifies } from "@/tests/support/line";
import { until } from "@/tests/support/sales";
import { atLeast, type Scenario, type Scene } from "./scene";

const [SHORT_LINE, LONG_LINE] = [100, 100_000];
const DRAW_SECONDS = 10;
const ENTERED = { status: 201, text: '"ticket"' };

function openDraw({ bench, shop }: Scene): Promise<BenchSale> {
  return bench.sale(shop, { mode: "draw", drawTime: Date.now() + 1_800_000, stock: 10 });
}

function enter(
  { bench, shop }: Scene,
  sale: BenchSale,
  cookies: string[],
  seconds = bench.plan.seconds,
): Promise<LoadRun> {
  return bench.load(shop, {
    template: { ...buyRequest(sale), path: "/api/line" },
    cookies,
    expect: ENTERED,
    seconds,
  });
}

export const entries: Scenario = (scene) => {
  const once = async (): Promise<Run> => {
    const sale = await openDraw(scene);
    return scene.bench.committed(await enter(scene, sale, scene.crowd), async () => {
      const found = await saleDb().lineEntry.aggregate({
        where: { saleId: sale.id },
        _count: true,
        _max: { createdAt: true },
      });
      return { count: found._count, last: found._max.createdAt };
    });
  };
  return scene.bench.figure("Draw entries", "/s", once, atLeast(25, scene.against.orders));
};

/** A draw that exactly the first `count` of the crowd have entered. */
export async function enteredDraw(scene: Scene, count: number): Promise<BenchSale> {
  const sale = await openDraw(scene);
  const entered = (): Promise<number> => saleDb().lineEntry.count({ where: { saleId: sale.id } });
  // Each stretch begins a little before the last one's end, which came in no exact order.
  for (let done = 0, stretch = 0; done < count; done = await entered()) {
    const from = Math.max(0, done - 2500);
    if (++stretch > 20) throw new Error(`Only ${done} of ${count} could enter`);
    await enter(scene, sale, scene.crowd.slice(from, count), count > 5000 ? 4 : 1);
  }
  return sale;
}

async function secondsToDraw({ shop }: Scene, sale: BenchSale, drawTime: number): Promise<number> {
  await drawAt(sale.id, drawTime);
  await until(
    async () => (await saleDb().draw.findUnique({ where: { saleId: sale.id } }))?.stage === "drawn",
    60_000,
  );
  const seconds = (Date.now() - drawTime) / 1000;
  await until(async () => (await drawOf(shop.url, sale.id)).secret);
  return seconds;
}

export const draw: Scenario = async (scene) => {
  const { bench, shop, crowd } = scene;
  const readPlaces = (sale: BenchSale): Promise<Run> =>
    bench.load(shop, {
      template: meRequest(sale.id),
      cookies: crowd.slice(0, SHORT_LINE),
      expect: { status: 200, text: '"position":' },
    });
  const longReads: Run[] = [];

  const drawLong = async (): Promise<Run> => {
    const [sale, other] = [await enteredDraw(scene, bench.scaled(LONG_LINE)), await bench.sale(shop)];
    const load = {
      template: buyRequest(other),
      cookies: crowd,
      expect: ORDERED,
      connections: 16,
      seconds: bench.scaled(DRAW_SECONDS),
    };
    const [value, selling] = await Promise.all([
      secondsToDraw(scene, sale, Date.now() + 500),
      bench.orders(shop, other.id, load),
    ]);
    if (!verifies(await drawOf(shop.url, sale.id))) throw new Error("The draw does not verify");
    longReads.push(await readPlaces(sale));
    const note = `another sale took ${Math.round(selling.value)} orders/s meanwhile, p99 ${Math.round(selling.p99Ms ?? 0)} ms`;
    return { value, unexpected: selling.unexpected, note };
  };
  await bench.figure("Draw over 100,000 entries", "s", drawLong, {
    target: { bound: "most", times: DRAW_SECONDS },
  });

  const short = await bench.figure("Reading a place among 100", "/s", async () => {
    const sale = await enteredDraw(scene, SHORT_LINE);
    await secondsToDraw(scene, sale, Date.now());
    return readPlaces(sale);
  });
  await bench.figure(
    "Reading a place among 100,000",
    "/s",
    async (index) => longReads[index] as Run,
    atLeast(0.9, short),
  );
};
