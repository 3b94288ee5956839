import type { ServerResponse } from "node:http";
import { revisionsPolledAt } from "@/lib/accounts/revisions";
import { send } from "@/lib/api/http";
import { redis } from "@/lib/infra/redis";
import { snapshotPolledAt } from "@/lib/sales/snapshot";
import { BUSY_PAGE } from "./busy-page";

const PAGE_TIMEOUT_MS = 2800;

/** The polls run twice a second, so they tell which servers answer. */
function isAnyServerDown(): boolean {
  return (
    redis().status !== "ready" ||
    Date.now() - Math.min(snapshotPolledAt(), revisionsPolledAt()) > PAGE_TIMEOUT_MS - 500
  );
}

/** A render, an upload or an export may take its time, but not because it is waiting for a server that is down. */
export function answerIfStuck(response: ServerResponse): void {
  const watch = setInterval(() => isAnyServerDown() && send(response, BUSY_PAGE), PAGE_TIMEOUT_MS);
  response.once("close", () => clearInterval(watch));
}
