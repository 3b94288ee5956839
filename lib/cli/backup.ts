import { isOperatorError, OperatorError } from "@/lib/base/operator-error";
import { usePrivateServers } from "@/lib/local/private-servers";
import { backUp } from "@/lib/ops/backup/backup";
import { checkTarget } from "@/lib/ops/backup/file";
import { restore, verifyBackup } from "@/lib/ops/backup/restore";
import { parseConfig } from "@/lib/platform/config";
import { report, withExistingServers, withServers } from "./environment";

type Options = { overwrite?: boolean };

export async function backupCommand(path: string, { overwrite = false }: Options): Promise<void> {
  await checkTarget(path, overwrite);
  await withExistingServers(() => backUp(path, overwrite));
  report(`The shop is backed up in ${path}`);
}

export async function restoreCommand(path: string, { overwrite = false }: Options): Promise<void> {
  const given = parseConfig(process.env);
  const backup = await verifyBackup(path).catch((error) => {
    if (!isOperatorError(error)) throw error;
    throw new OperatorError(
      `${error.message}\nNothing was changed. Run \`seckill restore FILE\` with a file that \`seckill backup\` wrote.`,
    );
  });
  await withServers(given, usePrivateServers, () => restore(backup, { overwrite, report }));
  await backup.file.close();
  report(`The shop is as it was at ${backup.header.takenAt}. Start it; everybody must log in again.`);
}
