import type { Route } from "./http";

export const lineRoutes: Route[] = [];
