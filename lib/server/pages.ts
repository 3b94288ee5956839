import { randomBytes } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { parse as parseCookies } from "cookie";
import Negotiator from "negotiator";
import next from "next";
import { type Reply, reply, send } from "@/lib/api/http";
import { DEFAULT_LOCALE, isLocale, LOCALE_COOKIE, LOCALES } from "@/lib/i18n/locales";
import { config, localUrl } from "@/lib/infra/config";
import { logTrouble } from "@/lib/infra/log";
import { packagePath } from "@/lib/infra/paths";
import { derivedSecret } from "@/lib/infra/settings";
import { clientAddress } from "@/lib/limits/client-address";
import { addressLimit } from "@/lib/limits/rate-limit";
import { BUSY_PAGE, RATE_LIMITED_PAGE, sendBusyInstead } from "./busy-page";
import { replaceForwardingHeaders } from "./guards";
import { answerIfStuck, PAGE_TIMEOUT_MS } from "./outage";
import { PageCache, publicPageKey } from "./page-cache";
import { contentSecurityPolicy, securityHeaders } from "./security-headers";

/** Renders and server actions under way. Past it, pages are shed so that buying goes on. */
const MAX_RENDERS = 300;
const HAS_LOCALE = new RegExp(`^/(?:${LOCALES.join("|")})(?:/|$)`);
const IS_FILE = /^\/_next\/|^\/__nextjs|\.\w+$/;
const OWN_CALL_HEADER = "x-seckill-own-call";
const NOTHING_TO_PREFETCH: Reply = { status: 204, headers: ["cache-control", "no-store"], body: "" };

export type Pages = {
  /** Returns the reply, or nothing when it will write to `response` itself. */
  serve: (
    request: IncomingMessage,
    response: ServerResponse,
    path: string,
    query: string,
  ) => Reply | undefined;
  /** After a server action redirects, Next.js fetches the next page from the shop, with the action's headers. */
  isOwnCall: (request: IncomingMessage) => boolean;
};

function toOwnLanguage(request: IncomingMessage, path: string, query: string): Reply {
  const picked = parseCookies(request.headers.cookie ?? "")[LOCALE_COOKIE];
  const locale = isLocale(picked)
    ? picked
    : (new Negotiator(request).language([...LOCALES]) ?? DEFAULT_LOCALE);
  return reply(307, "text/plain", "", [
    "location",
    `/${locale}${path === "/" ? "" : path}${query && `?${query}`}`,
  ]);
}

export async function startPages(): Promise<Pages> {
  Object.assign(process.env, {
    NEXT_TELEMETRY_DISABLED: "1",
    // The build's own key would be shared by every install of the package.
    NEXT_SERVER_ACTIONS_ENCRYPTION_KEY: derivedSecret("server actions").toString("base64"),
    // Or Next.js would call whichever host a request names.
    __NEXT_PRIVATE_ORIGIN: localUrl(config()),
  });
  // Given no server, Next.js would listen for upgrades on the shop's, past its guards and timeouts.
  const app = next({ dir: packagePath(), dev: false, httpServer: createServer() });
  await app.prepare();
  const handle = app.getRequestHandler();
  const ownCallToken = derivedSecret("own calls").toString("hex");
  const isOwnCall = (request: IncomingMessage): boolean => request.headers[OWN_CALL_HEADER] === ownCallToken;
  let renders = 0;

  function render(request: IncomingMessage, response: ServerResponse): undefined {
    renders++;
    response.once("close", () => renders--);
    handle(request, response).catch((error) => {
      logTrouble("A page failed", error);
      sendBusyInstead(response);
    });
  }

  function refuseRender(address: string): Reply | undefined {
    if (!addressLimit().admits(address, Date.now())) return RATE_LIMITED_PAGE;
    return renders >= MAX_RENDERS ? BUSY_PAGE : undefined;
  }

  const cache = new PageCache(render);

  function servePublic(request: IncomingMessage, response: ServerResponse, key: string): Reply | undefined {
    if (request.headers["next-router-prefetch"]) return NOTHING_TO_PREFETCH;
    const atOnce = cache.fresh(key, request) ?? refuseRender(clientAddress(request));
    if (atOnce) return atOnce;
    const late = setTimeout(send, PAGE_TIMEOUT_MS, response, BUSY_PAGE);
    cache
      .render(key, request)
      .catch(() => BUSY_PAGE)
      .then((page) => {
        clearTimeout(late);
        send(response, page);
      });
    return undefined;
  }

  function servePersonal(request: IncomingMessage, response: ServerResponse): Reply | undefined {
    if (!isOwnCall(request)) {
      const address = clientAddress(request);
      const refusal = refuseRender(address);
      if (refusal) return refusal;
      replaceForwardingHeaders(request, address);
      request.headers[OWN_CALL_HEADER] = ownCallToken;
    }
    // Next.js finds the nonce in the request's copy of the policy.
    const policy = contentSecurityPolicy([`'nonce-${randomBytes(16).toString("base64")}'`]);
    request.headers["content-security-policy"] = policy;
    response.setHeaders(new Map(Object.entries(securityHeaders(policy))));
    answerIfStuck(response);
    return render(request, response);
  }

  const serve: Pages["serve"] = (request, response, path, query) => {
    const reads = request.method === "GET" || request.method === "HEAD";
    const key = reads ? publicPageKey(request, path, query) : undefined;
    if (key) return servePublic(request, response, key);
    if (reads && path.startsWith("/_next/static/")) {
      return void handle(request, response).catch(() => sendBusyInstead(response));
    }
    return HAS_LOCALE.test(path) || IS_FILE.test(path)
      ? servePersonal(request, response)
      : toOwnLanguage(request, path, query);
  };

  return { serve, isOwnCall };
}
