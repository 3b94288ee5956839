import { refreshApiKeys } from "@/lib/accounts/api-keys";
import { adjustPollInterval } from "@/lib/api/live-route";
import { keepSeat } from "@/lib/backup/presence";
import { COLLECT_EVERY_MS, collectImages } from "@/lib/catalog/collect-images";
import type { Job } from "@/lib/infra/job";
import { lineJobs } from "@/lib/line/jobs";
import { expireOrders } from "@/lib/orders/expire";
import { paymentJobs } from "@/lib/payments/jobs";
import { syncOpenSales } from "@/lib/sales/sync";
import { flushTraffic } from "@/lib/sales/traffic";
import { mailJobs } from "./mail-jobs";
import { STATE_JOBS } from "./state";

export const JOBS: Job[] = [
  ...STATE_JOBS,
  { name: "gate sync", everyMs: 500, run: syncOpenSales },
  { name: "API keys", everyMs: 500, run: refreshApiKeys },
  { name: "expiry", everyMs: 500, run: expireOrders },
  { name: "traffic", everyMs: 500, run: flushTraffic },
  { name: "poll interval", everyMs: 1000, run: adjustPollInterval },
  { name: "presence", everyMs: 1000, run: keepSeat },
  { name: "pictures", everyMs: COLLECT_EVERY_MS, run: collectImages },
  ...paymentJobs,
  ...lineJobs,
  ...mailJobs,
];
