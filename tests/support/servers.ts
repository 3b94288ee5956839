import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SETTING_NAMES } from "@/lib/infra/config";
import { startPrivateServers } from "@/lib/local/private-servers";

/** One MySQL and one Redis for the whole run, in a new folder: tests never see a shop's data or settings. */
export default async function startTestServers() {
  for (const name of SETTING_NAMES) delete process.env[name];
  const folder = await mkdtemp(join(tmpdir(), "seckill-test-"));
  const servers = await startPrivateServers({
    home: join(folder, "servers"),
    mysql: true,
    redis: true,
    report: console.error,
  });
  Object.assign(process.env, {
    TEST_FOLDER: folder,
    TEST_DATABASE_URL: servers.databaseUrl,
    TEST_REDIS_URL: servers.redisUrl,
  });
  return async () => {
    await servers.stop();
    await rm(folder, { recursive: true, force: true });
  };
}
