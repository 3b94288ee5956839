import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { parse as parseCookies } from "cookie";
import Negotiator from "negotiator";
import { type Reply, reply, send } from "@/lib/api/http";
import { DEFAULT_LOCALE, isLocale, LOCALE_COOKIE, LOCALES } from "@/lib/i18n/locales";
import { derivedSecret } from "@/lib/platform/identity";
import { clientAddress } from "@/lib/platform/limits/client-address";
import { addressLimit } from "@/lib/platform/limits/rate-limit";
import { logTrouble } from "@/lib/platform/log";
import { BUSY_PAGE, RATE_LIMITED_PAGE } from "./busy-page";
import { dropIfUnread, isOver, whenFirstOnConnection } from "./connection";
import { hotReloadHeaders, IS_DEV } from "./dev-mode";
import { replaceClaimedHeaders } from "./guards";
import { answerIfStuck } from "./outage";
import { PageCache, publicPageKey } from "./page-cache";
import { admitPost, refuseMalformed } from "./page-requests";
import { Slots } from "./render-slots";
import type { Renderer } from "./renderer";
import { contentSecurityPolicy, securityHeaders } from "./security-headers";

/** Renders and server actions under way. Past these, pages are shed so that buying goes on. */
const PERSONAL_RENDERS = { inAll: 300, perAddress: 30 };
const SHARED_RENDERS = { inAll: 100, perAddress: 10 };
const UNREAD_TIMEOUT_MS = 15_000;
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

export function createPages(renderer: Renderer): Pages {
  const ownCallToken = derivedSecret("own calls").toString("hex");
  const isOwnCall = (request: IncomingMessage): boolean => request.headers[OWN_CALL_HEADER] === ownCallToken;
  const personalRenderSlots = new Slots(PERSONAL_RENDERS);
  const sharedRenderSlots = new Slots(SHARED_RENDERS);
  const beingRendered = new Set<string>();

  const cache = new PageCache(renderer);

  /** Only the request that starts a render needs a render slot, so a crowd on one page takes one. */
  async function renderShared(request: IncomingMessage, key: string, address: string): Promise<Reply> {
    await renderer.whenListening();
    if (beingRendered.has(key)) return cache.render(key, request);
    return sharedRenderSlots.run(address, () => {
      beingRendered.add(key);
      return cache.render(key, request).finally(() => beingRendered.delete(key));
    });
  }

  function servePublic(request: IncomingMessage, response: ServerResponse, key: string): Reply | undefined {
    if (request.headers["next-router-prefetch"]) return NOTHING_TO_PREFETCH;
    const fresh = cache.fresh(key, request);
    if (fresh) return fresh;
    const address = clientAddress(request);
    if (!addressLimit().admits(address)) return RATE_LIMITED_PAGE;
    // A render may be slow only because buying has the cores, and giving up on it would not spare any work.
    answerIfStuck(response);
    renderShared(request, key, address)
      .catch(() => BUSY_PAGE)
      .then((page) => send(response, page));
    return undefined;
  }

  /** Settles once the response is sent or its client has gone. */
  async function render(request: IncomingMessage, response: ServerResponse): Promise<undefined> {
    await renderer.whenListening();
    if (isOver(response)) return;
    // Next.js finds the nonce in the request's copy of the policy.
    const policy = contentSecurityPolicy([`'nonce-${randomBytes(16).toString("base64")}'`]);
    request.headers["content-security-policy"] = policy;
    response.setHeaders(new Map(Object.entries(securityHeaders(policy))));
    dropIfUnread(response, UNREAD_TIMEOUT_MS);
    renderer.forward(request, response);
    await new Promise((resolve) => response.once("close", resolve));
  }

  async function admit(request: IncomingMessage, response: ServerResponse): Promise<Reply | undefined> {
    if (isOver(response)) return undefined;
    // Compiling a page holds the process up, which would look like an outage.
    if (!IS_DEV) answerIfStuck(response);
    // The action that makes this call has a render slot already.
    if (isOwnCall(request)) return render(request, response);
    const address = clientAddress(request);
    if (!addressLimit().admits(address)) return RATE_LIMITED_PAGE;
    const kept = IS_DEV && hotReloadHeaders(request);
    replaceClaimedHeaders(request, address);
    Object.assign(request.headers, kept);
    request.headers[OWN_CALL_HEADER] = ownCallToken;
    const inRenderSlot = (): Promise<Reply | undefined> =>
      personalRenderSlots.run(address, () => render(request, response));
    return request.method === "POST" ? admitPost(request, address, inRenderSlot) : inRenderSlot();
  }

  function servePersonal(request: IncomingMessage, response: ServerResponse): void {
    admit(request, response).then(
      (refusal) => refusal && send(response, refusal),
      (error) => {
        logTrouble("A page failed", error);
        send(response, BUSY_PAGE);
      },
    );
  }

  const serve: Pages["serve"] = (request, response, path, query) => {
    const reads = request.method === "GET" || request.method === "HEAD";
    const key = reads && !IS_DEV ? publicPageKey(request, path, query) : undefined;
    if (key) return servePublic(request, response, key);
    const refusal = refuseMalformed(request, path);
    if (refusal) return refusal;
    if (!HAS_LOCALE.test(path) && !IS_FILE.test(path)) return toOwnLanguage(request, path, query);
    whenFirstOnConnection(response, () => servePersonal(request, response));
    return undefined;
  };

  return { serve, isOwnCall };
}
