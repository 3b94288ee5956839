import type { Route } from "@/lib/api/http";

export const stockRoutes: Route[] = [];
