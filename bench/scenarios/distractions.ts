import { Pool } from "undici";
import { paced, summary } from "@/bench/pacing";
import { passwordLogins } from "@/bench/password-logins";
import { pageRequest } from "@/bench/requests";
import type { Template } from "@/bench/wrk";
import { mostOvertakers, type Turn } from "@/lib/demo/drop/overtaking";
import { Traffic } from "@/lib/demo/drop/traffic";
import { atLeast, reserveUnits, type Scenario } from "./scene";

const LOGINS_PER_SECOND = 50;
const PAGES_PER_SECOND = 1000;

/** The load shares the cores with the shop, and a stream for each body would cost it more than the page costs the shop. */
function loadWithoutReading(pool: Pool, request: Template): Promise<string> {
  return new Promise((resolve) => {
    let result = "failed";
    pool.dispatch(
      { ...request, body: null },
      {
        onRequestStart() {},
        onResponseStart(_, status) {
          if (status === 200) result = "pages";
        },
        onResponseEnd: () => resolve(result),
        onResponseError: () => resolve("failed"),
      },
    );
  });
}

/** More log in than the shop can hash for. They wait in its queue, and every one must get in. */
export const distractions: Scenario = async (scene) => {
  const { bench, shop, crowd, against } = scene;
  const logIn = await passwordLogins(crowd);
  const pool = new Pool(shop.url, { connections: 200 });

  const once = async () => {
    const sale = await bench.sale(shop);
    const traffic = new Traffic(shop.url);
    const turns: Turn[] = [];
    const queueUp = async (): Promise<string> => {
      turns.push(await logIn(traffic));
      return "logged in";
    };
    const loadPage = (): Promise<string> => loadWithoutReading(pool, pageRequest(sale.id));
    await loadPage();
    const endsAt = performance.now() + bench.plan.seconds * 1000;
    const buying = reserveUnits(scene, sale);
    const calls = (
      await Promise.all([
        paced(LOGINS_PER_SECOND, buying, () => queueUp().catch(() => "failed")),
        paced(PAGES_PER_SECOND, buying, loadPage),
      ])
    ).flat();
    const run = await buying;
    const failed = calls.filter(({ result }) => result === "failed").length;
    const meanwhile = turns.filter(({ servedAt }) => servedAt < endsAt).length;
    const note = `${summary(calls)}; ${meanwhile} got in during the buying, and at most ${mostOvertakers(turns)} ahead of anyone`;
    return { ...run, cpuUs: undefined, unexpected: (run.unexpected ?? 0) + failed, note };
  };
  // Warms the pages' process up, as the yardsticks are warmed up.
  await once();
  await bench.auditAndClear();
  await bench.figure("Orders during 50 logins/s and 1,000 pages/s", "/s", once, atLeast(0.5, against.quiet));
  await pool.close();
};
