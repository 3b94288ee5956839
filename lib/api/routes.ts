import { buyRoute } from "./buy-route";
import { healthRoutes } from "./health-routes";
import type { Route } from "./http";
import { imageRoute } from "./image-route";
import { lineRoutes } from "./line-routes";
import { liveRoute } from "./live-route";
import { meRoute } from "./me-route";
import { metricsRoute } from "./metrics-route";
import { paymentRoutes } from "./payment-routes";
import { stockRoutes } from "./stock/routes";

/** What the front server answers itself. Everything else is Next.js's. */
export const ROUTES: Route[] = [
  buyRoute,
  liveRoute,
  meRoute,
  imageRoute,
  metricsRoute,
  ...healthRoutes,
  ...lineRoutes,
  ...paymentRoutes,
  ...stockRoutes,
];
