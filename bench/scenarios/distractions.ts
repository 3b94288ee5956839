import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { addressOf } from "@/bench/crowd";
import { percentile } from "@/bench/figures";
import { pageRequest } from "@/bench/requests";
import type { Template } from "@/bench/wrk";
import { hashPassword } from "@/lib/accounts/passwords/passwords";
import { shopDb } from "@/lib/platform/mysql/db";
import { submitForm } from "@/tests/support/actions";
import { atLeast, reserveUnits, type Scenario } from "./scene";

const LOGINS_PER_SECOND = 50;
const PAGES_PER_SECOND = 1000;
const PASSWORD = "a benchmark's password";

type Timed = { result: string; ms: number };

/** Starts `call` at a steady rate, however long the answers take, until `running` settles. */
async function paced(
  perSecond: number,
  running: Promise<unknown>,
  call: () => Promise<string>,
): Promise<Timed[]> {
  const calls: Promise<Timed>[] = [];
  const start = performance.now();
  let done = false;
  const stop = (): boolean => (done = true);
  running.then(stop, stop);
  while (!done) {
    while (calls.length < ((performance.now() - start) * perSecond) / 1000) {
      const since = performance.now();
      calls.push(call().then((result) => ({ result, ms: performance.now() - since })));
    }
    await sleep(20);
  }
  return Promise.all(calls);
}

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

function summary(calls: Timed[], result: string): string {
  const times = calls.filter((call) => call.result === result).map(({ ms }) => ms);
  return times.length > 0
    ? `${times.length} ${result} (p99 ${Math.round(percentile(times, 99))} ms)`
    : `0 ${result}`;
}

export const distractions: Scenario = async (scene) => {
  const { bench, shop, against } = scene;
  const hashed = await hashPassword(PASSWORD);
  if (hashed === "busy") throw new Error("The password could not be hashed");
  const users = await shopDb().user.findMany({
    where: { role: "shopper" },
    select: { id: true, email: true },
    take: 5000,
  });
  await shopDb().user.updateMany({ where: { id: { in: users.map(({ id }) => id) } }, data: hashed });
  const pool = new Pool(shop.url, { connections: 200 });
  let turn = 0;

  const logIn = async (): Promise<string> => {
    const fields = { email: users[++turn % users.length]?.email as string, password: PASSWORD, locale: "en" };
    const { value, cookie } = await submitForm(shop.url, "login/actions.ts", "logInAction", fields, {
      address: addressOf(turn),
    });
    if (cookie) return "logged in";
    return JSON.stringify(value ?? "").includes("busy") ? "told busy" : "failed";
  };

  const once = async () => {
    const sale = await bench.sale(shop);
    const loadPage = (): Promise<string> => loadWithoutReading(pool, pageRequest(sale.id));
    await loadPage();
    const buying = reserveUnits(scene, sale);
    const calls = (
      await Promise.all([paced(LOGINS_PER_SECOND, buying, logIn), paced(PAGES_PER_SECOND, buying, loadPage)])
    ).flat();
    const run = await buying;
    const failed = calls.filter(({ result }) => result === "failed").length;
    const note = ["logged in", "told busy", "pages"].map((result) => summary(calls, result)).join(", ");
    return { ...run, cpuUs: undefined, unexpected: (run.unexpected ?? 0) + failed, note };
  };
  // Warms the pages' process up, as the yardsticks are warmed up.
  await once();
  await bench.auditAndClear();
  await bench.figure("Orders during 50 logins/s and 1,000 pages/s", "/s", once, atLeast(0.5, against.quiet));
  await pool.close();
};
