// The integration tests on Oracle's MySQL and on Valkey. Arguments choose test files, as they do for vitest.
import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { packagePath } from "@/lib/platform/paths";
import { unpackOracleAndValkey } from "./servers";

const PATH = `${await unpackOracleAndValkey()}${delimiter}${process.env.PATH}`;
const { status } = spawnSync(
  packagePath("node_modules", ".bin", "vitest"),
  ["run", "--project=integration", ...process.argv.slice(2)],
  { cwd: packagePath(), stdio: "inherit", env: { ...process.env, PATH, TEST_ON_ORACLE: "true" } },
);
process.exit(status ?? 1);
