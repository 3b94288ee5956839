import { refreshApiKeys } from "@/lib/accounts/api-keys";
import { pollRevisions } from "@/lib/accounts/revisions";
import { adjustPollInterval } from "@/lib/api/live-route";
import { keepSeat } from "@/lib/backup/presence";
import type { Job } from "@/lib/infra/job";
import { lineJobs } from "@/lib/line/jobs";
import { expireOrders } from "@/lib/orders/expire";
import { paymentJobs } from "@/lib/payments/jobs";
import { refreshSnapshot } from "@/lib/sales/snapshot";
import { syncOpenSales } from "@/lib/sales/sync";
import { flushTraffic } from "@/lib/sales/traffic";
import { mailJobs } from "./mail-jobs";

export const JOBS: Job[] = [
  { name: "snapshot", everyMs: 500, run: refreshSnapshot },
  { name: "gate sync", everyMs: 500, run: syncOpenSales },
  { name: "account changes", everyMs: 500, run: pollRevisions },
  { name: "API keys", everyMs: 500, run: refreshApiKeys },
  { name: "expiry", everyMs: 500, run: expireOrders },
  { name: "traffic", everyMs: 500, run: flushTraffic },
  { name: "poll interval", everyMs: 1000, run: adjustPollInterval },
  { name: "presence", everyMs: 1000, run: keepSeat },
  ...paymentJobs,
  ...lineJobs,
  ...mailJobs,
];
