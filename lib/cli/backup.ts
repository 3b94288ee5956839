import { existsSync } from "node:fs";
import { join } from "node:path";
import { backUp, NO_SHOP_ADVICE } from "@/lib/backup/backup";
import { checkTarget } from "@/lib/backup/file";
import { restore, verifyBackup } from "@/lib/backup/restore";
import { OperatorError } from "@/lib/base/operator-error";
import { parseConfig } from "@/lib/infra/config";
import { usePrivateServers } from "@/lib/local/private-servers";
import { report, withServers } from "./environment";

type Options = { overwrite?: boolean };

export async function backupCommand(path: string, { overwrite = false }: Options): Promise<void> {
  const given = parseConfig(process.env);
  await checkTarget(path, overwrite);
  // Starting a private server would make a database where there is none.
  if (!given.DATABASE_URL && !existsSync(join(given.SECKILL_HOME, "mysql", "data")))
    throw new OperatorError(`There is no shop in ${given.SECKILL_HOME}. ${NO_SHOP_ADVICE}`);
  await withServers(given, usePrivateServers, () => backUp(path, overwrite));
  report(`The shop is backed up in ${path}`);
}

export async function restoreCommand(path: string, { overwrite = false }: Options): Promise<void> {
  const given = parseConfig(process.env);
  const backup = await verifyBackup(path);
  await withServers(given, usePrivateServers, () => restore(backup, { overwrite, report }));
  await backup.file.close();
  report(`The shop is as it was at ${backup.header.takenAt}. Start it; everybody must log in again.`);
}
