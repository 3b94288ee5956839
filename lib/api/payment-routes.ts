import type { Route } from "./http";

export const paymentRoutes: Route[] = [];
