// The seckill program, from a checkout: installs and builds what is stale, then runs in this same process.
import { join } from "node:path";
import { installIfStale, ROOT, run } from "./tools.js";

installIfStale();
// Only a start needs the pages, and building them beside a running shop would pull its files away.
run(process.execPath, ["scripts/build.js", ...(process.argv[2] === "start" ? [] : ["--server"])]);
await import(join(ROOT, "bin", "seckill.js"));
