// Runs one of the checkout's own TypeScript programs, such as the benchmark, against a fresh build.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { installIfStale, ROOT, run } from "./tools.js";

installIfStale();
run(process.execPath, ["scripts/build.js"]);
const [program = ""] = process.argv.splice(2, 1);
(await import("tsx/esm/api")).register();
await import(pathToFileURL(join(ROOT, program)).href);
