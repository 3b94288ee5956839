// The shop's own pages, rendered and compressed by Next.js for every request.
import { createServer } from "node:http";
import next from "next";
import { loadIdentity } from "@/lib/platform/identity";
import { startJobs } from "@/lib/platform/job";
import { packagePath } from "@/lib/platform/paths";
import { refreshSnapshot } from "@/lib/sales/snapshot";

await loadIdentity();
await refreshSnapshot();
startJobs([{ name: "snapshot", everyMs: 500, run: refreshSnapshot }]);
const app = next({ dir: packagePath(), dev: false });
await app.prepare();
createServer(app.getRequestHandler()).listen(Number(process.env.PORT), "127.0.0.1");
