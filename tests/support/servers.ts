import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startPrivateServers } from "@/lib/local/private-servers";
import { SETTING_NAMES } from "@/lib/platform/config";

/**
 * A MySQL and a Redis for each test file that runs at a time, because some tests count all that a server does.
 * They are in a new folder: tests never see a shop's data or settings.
 */
export default async function startTestServers(run: { globalConfig?: { maxWorkers: number } }) {
  for (const name of SETTING_NAMES) delete process.env[name];
  const folder = await mkdtemp(join(tmpdir(), "seckill-test-"));
  const lanes = await Promise.all(
    Array.from({ length: run.globalConfig?.maxWorkers ?? 1 }, (_, lane) =>
      startPrivateServers({
        home: join(folder, `servers-${lane}`),
        mysql: true,
        redis: true,
        report: console.error,
      }),
    ),
  );
  Object.assign(process.env, { TEST_FOLDER: folder, TEST_LANES: JSON.stringify(lanes) });
  takeLane(0);
  return async () => {
    await Promise.all(lanes.map((servers) => servers.stop()));
    await rm(folder, { recursive: true, force: true });
  };
}

export function takeLane(lane: number) {
  const { databaseUrl, redisUrl } = JSON.parse(process.env.TEST_LANES as string)[lane];
  Object.assign(process.env, { TEST_DATABASE_URL: databaseUrl, TEST_REDIS_URL: redisUrl });
}
