import { json, type Route } from "@/lib/api/http";
import { once } from "@/lib/base/once";
import { cancelReduce, reduce } from "./deductions";
import { changeStatus, saveActivity } from "./edit-activity";
import { openApiDocument } from "./openapi";
import { type Operation, routeOf } from "./operation";
import { activityDetail, itemDetail, listActivities } from "./read-activities";
import { OPENAPI_PATH, swaggerRoutes } from "./swagger";

const OPERATIONS: Operation[] = [
  saveActivity,
  changeStatus,
  listActivities,
  activityDetail,
  itemDetail,
  reduce,
  cancelReduce,
];

const document = once("openApi", () => openApiDocument(OPERATIONS));

export const stockRoutes: Route[] = [
  ...OPERATIONS.map(routeOf),
  {
    method: "GET",
    path: OPENAPI_PATH,
    answer: () => json(200, document()),
  },
  ...swaggerRoutes,
];
