import { buyRoute } from "./buy-route";
import { healthRoutes } from "./health-routes";
import type { Route } from "./http";
import { imageRoute } from "./image-route";
import { liveRoute } from "./live-route";
import { meRoute } from "./me-route";
import { stockRoutes } from "./stock/routes";

/** What the front server answers itself. Everything else is Next.js's. */
export const ROUTES: Route[] = [buyRoute, liveRoute, meRoute, imageRoute, ...healthRoutes, ...stockRoutes];
