import { logTrouble } from "@/lib/platform/log";
import { redis } from "@/lib/platform/redis";
import type { Delivery } from "./mail-transport";

// In Redis, because any worker may send and any instance may show Health.

const KEY = "mail:failure";
const KEPT_SECONDS = 30 * 24 * 3600;

/** `answer` is the mail server's reply, or why it could not be reached. */
export type MailFailure = { answer: string; at: number };

async function store(deliveries: Delivery[]): Promise<void> {
  const failed = deliveries.find(({ fault }) => fault === "server" || fault === "unclear");
  if (deliveries.some(({ fault }) => !fault)) await redis().del(KEY);
  else if (failed)
    await redis().set(KEY, JSON.stringify({ answer: failed.answer, at: Date.now() }), "EX", KEPT_SECONDS);
}

/** A recipient's fault says nothing about the server. Never fails, since mail goes on without Redis. */
export function noteDeliveries(deliveries: Delivery[]): Promise<void> {
  return store(deliveries).catch((error) => logTrouble("Health cannot be told how mail is doing", error));
}

/** Null unless a mail has failed since the last one that went through. */
export async function lastMailFailure(): Promise<MailFailure | null> {
  return JSON.parse((await redis().get(KEY)) ?? "null");
}
