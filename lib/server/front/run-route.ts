import type { IncomingMessage, ServerResponse } from "node:http";
import { REFUSALS, type Reply, type Route, send } from "@/lib/api/http";
import { ROUTES } from "@/lib/api/routes";
import { logTrouble } from "@/lib/platform/log";
import { RouteMeter } from "@/lib/platform/metrics";

// Replies that are ready at once go out together, at the end of the event loop's tick. That wakes their readers
// less often, which is a quarter of a refusal's cost, and leaves only the others in need of a timer.

/** So that no caller waits 3 s, whatever is down. */
const ROUTE_TIMEOUT_MS = 2500;

type Exchange = {
  route: Route;
  response: ServerResponse;
  startedAt: number;
  deadline: number;
  reply: Reply | undefined;
  late: NodeJS.Timeout | undefined;
};

/** A pattern is named as /images/:id. */
function routeName({ path }: Route): string {
  return typeof path === "string" ? path : path.source.replace(/\(.*?\)/g, ":id").replace(/[\\^$]/g, "");
}

const METERS = new Map(ROUTES.map((route) => [route, new RouteMeter(routeName(route))]));

let thisTick: Exchange[] = [];

function respond({ route, response, startedAt, reply = route.busy ?? REFUSALS.BUSY }: Exchange): void {
  if (response.headersSent) return;
  METERS.get(route)?.count(reply.status, performance.now() - startedAt);
  send(response, reply);
}

function endTick(): void {
  const exchanges = thisTick;
  thisTick = [];
  const now = Date.now();
  for (const exchange of exchanges) {
    if (exchange.reply) respond(exchange);
    // In steps, because Node keeps a list of timers for each duration.
    else
      exchange.late = setTimeout(
        respond,
        Math.max(50, Math.ceil((exchange.deadline - now) / 50) * 50),
        exchange,
      );
  }
}

function finish(exchange: Exchange, reply: Reply): void {
  exchange.reply = reply;
  if (!exchange.late) return;
  clearTimeout(exchange.late);
  respond(exchange);
}

/** Sends the route's answer, or its busy reply when that fails or is late. */
export function runRoute(
  route: Route,
  params: string[],
  query: string,
  request: IncomingMessage,
  response: ServerResponse,
): undefined {
  const deadline = Date.now() + (route.timeoutMs ?? ROUTE_TIMEOUT_MS);
  const exchange: Exchange = {
    route,
    response,
    startedAt: performance.now(),
    deadline,
    reply: undefined,
    late: undefined,
  };
  if (thisTick.push(exchange) === 1) setImmediate(endTick);
  const answer = route.answer({ request, params, query, deadline });
  if (!(answer instanceof Promise)) return void finish(exchange, answer);
  answer.then(
    (reply) => finish(exchange, reply),
    (error) => {
      logTrouble(`${route.method} ${route.path} failed`, error);
      finish(exchange, route.busy ?? REFUSALS.BUSY);
    },
  );
}
