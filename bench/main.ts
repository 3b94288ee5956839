import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startMysql } from "@/lib/local/mysql";
import { startRedis } from "@/lib/local/redis";
import { SETTING_NAMES } from "@/lib/platform/config";
import { seckill, startInstance } from "@/tests/support/program";
import { connectTo, newShopEnv } from "@/tests/support/shop";
import { Bench } from "./bench";
import { newCrowd, openSalePage } from "./crowd";
import { TABLE_HEAD } from "./figures";
import { descendantsOf, describeMachine } from "./machine";
import { distractions } from "./scenarios/distractions";
import { fullShop } from "./scenarios/full-shop";
import { draw, entries } from "./scenarios/line";
import { memory } from "./scenarios/memory";
import { live, me, newCookies, opening, orders, page, refusals, stockApi } from "./scenarios/routes";
import { reserveUnits, type Scenario, type Scene } from "./scenarios/scene";
import { measureYardsticks } from "./scenarios/yardsticks";

// New cookies come last, because they push the crowd's out of the shop's memory.
const SCENARIOS: Record<string, Scenario> = {
  orders,
  stockApi,
  refusals,
  live,
  me,
  page,
  opening,
  distractions,
  entries,
  draw,
  fullShop,
  memory,
  newCookies,
};
/** More than the shop sells to in a second, so that nobody in a run buys twice. */
const SHOPPERS_PER_SECOND = 26_000;

const { values: options, positionals: picked } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean" }, runs: { type: "string", default: "3" } },
});
const names = ["yardsticks", ...Object.keys(SCENARIOS)];
if (picked.some((name) => !names.includes(name))) {
  console.error(`Usage: npm run bench -- [--quick] [--runs N] [scenario…]\nScenarios: ${names.join(" ")}`);
  process.exit(1);
}
const wanted = (name: string): boolean => picked.length === 0 || picked.includes(name);

for (const name of SETTING_NAMES) delete process.env[name];
const folder = await mkdtemp(join(tmpdir(), "seckill-bench-"));
const mysql = await startMysql({ folder: join(folder, "mysql"), report: console.error });
const redis = await startRedis({ folder: join(folder, "redis"), report: console.error });
let instance: Awaited<ReturnType<typeof startInstance>> | undefined;
try {
  Object.assign(process.env, {
    TEST_FOLDER: folder,
    TEST_DATABASE_URL: mysql.url,
    TEST_REDIS_URL: redis.url,
  });
  const env = await newShopEnv();
  await seckill(["api-key", "create", "first"], env);
  await connectTo(env);
  const size = options.quick
    ? { runs: 1, seconds: 1, scale: 0.01 }
    : { runs: Number(options.runs), seconds: 5, scale: 1 };
  const bench = new Bench({ ...size, storePids: [mysql.pid, redis.pid] });
  const crowd = await newCrowd(SHOPPERS_PER_SECOND * size.seconds);
  const against = wanted("yardsticks") ? await measureYardsticks(bench, crowd) : {};

  // One worker, as each yardstick is one process. That is also the default on two cores.
  instance = await startInstance(env, ["--no-demo"]);
  const scene: Scene = {
    bench,
    crowd,
    against,
    shop: { url: instance.url, pids: descendantsOf(instance.pid) },
  };
  await fetch(`${instance.url}/en`);
  await openSalePage(instance.url, crowd);
  await reserveUnits(scene);
  await bench.auditAndClear();
  for (const [name, scenario] of Object.entries(SCENARIOS)) if (wanted(name)) await scenario(scene);

  console.log([describeMachine(folder), "", TABLE_HEAD, ...bench.rows, ""].join("\n"));
  console.log(
    `${bench.unexpected} answers were not the expected one. The audit passed after every scenario.`,
  );
  if (options.quick)
    console.log("A quick run shows only that the benchmark works. Its figures mean nothing.");
} catch (error) {
  console.error(error, instance?.output.stderr);
  process.exitCode = 1;
} finally {
  await instance?.stop();
  await Promise.all([mysql.stop(), redis.stop()]);
  await rm(folder, { recursive: true, force: true });
  process.exit();
}
