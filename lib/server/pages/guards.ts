import type { IncomingMessage } from "node:http";
import { json, type Reply, reply } from "@/lib/api/http";
import { once } from "@/lib/base/once";
import { config, publicUrl } from "@/lib/platform/config";

export const REAL_SHOP_ADVICE =
  "For a real shop, start with --no-demo on an empty database: a new SECKILL_HOME, or a new DATABASE_URL.";

const FORWARDING_HEADERS = [
  "forwarded",
  "x-forwarded-for",
  "x-forwarded-host",
  "x-forwarded-proto",
  "x-real-ip",
];

const CLAIM = /^(?:x-|forwarded$|next-resume$)/;

const ownOrigins = once("ownOrigins", () => {
  const { PUBLIC_URL, PORT } = config();
  const loopbacks = PUBLIC_URL
    ? []
    : ["localhost", "127.0.0.1", "[::1]"].map((host) => `http://${host}:${PORT}`);
  return new Set([publicUrl(), ...loopbacks].map((url) => new URL(url).origin));
});

const FOREIGN_ORIGIN = json(403, {
  code: "FORBIDDEN",
  message: "This request comes from another site. If that is the shop's own address, set PUBLIC_URL to it.",
});

const PRIVATE_DEMO = reply(
  403,
  "text/plain; charset=utf-8",
  `This is a demo shop with test payments, so it answers only its own machine. ${REAL_SHOP_ADVICE} To show the demo to others on purpose, start it with --demo.\n`,
);

export function refuseForeignOrigin({ headers: { origin } }: IncomingMessage): Reply | undefined {
  return origin === undefined || ownOrigins().has(origin) ? undefined : FOREIGN_ORIGIN;
}

/** A proxy or a tunnel in front of a demo shop would put its test payments before the public. */
export function refuseOutsider({ headers }: IncomingMessage): Reply | undefined {
  const local =
    ownOrigins().has(`http://${headers.host?.toLowerCase()}`) &&
    FORWARDING_HEADERS.every((name) => headers[name] === undefined);
  return local ? undefined : PRIVATE_DEMO;
}

/** Leaves Next.js nothing of what a client claims about where it is, whom it called, or being a part of Next.js. */
export function replaceClaimedHeaders({ headers }: IncomingMessage, address: string): void {
  const claimed = [headers.origin, `http://${headers.host}`].find(
    (origin) => origin && ownOrigins().has(origin),
  );
  const { host, protocol } = new URL(claimed ?? publicUrl());
  for (const name of Object.keys(headers)) if (CLAIM.test(name)) delete headers[name];
  Object.assign(headers, {
    host,
    "x-forwarded-host": host,
    "x-forwarded-proto": protocol.slice(0, -1),
    "x-seckill-address": address,
  });
}
