// The seckill program, from a checkout: installs and builds what is stale, then runs in this same process.
import cluster from "node:cluster";
import { join } from "node:path";
import { installIfStale, ROOT, run } from "./tools.js";

// Workers run this file too, and one that replaces another must not build under the running shop.
if (cluster.isPrimary) {
  installIfStale();
  // Only a start needs the pages, and building them beside a running shop would pull its files away.
  run(process.execPath, ["scripts/build.js", ...(process.argv[2] === "start" ? [] : ["--server"])]);
}
await import(join(ROOT, "bin", "seckill.js"));
