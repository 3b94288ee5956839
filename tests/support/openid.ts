import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";

export type OpenId = Awaited<ReturnType<typeof startOpenId>>;

/** What the provider says of somebody, and where. By default it says so only at its userinfo endpoint. */
type Claims = { email?: string; email_verified?: unknown; where?: "id_token" | "userinfo" };

const CLIENT = { client_id: "seckill-shop", client_secret: "a secret: with+signs/0123456789" };

/** In place of the provider's own page, which loads a font from another host. */
const LOGIN_PAGE = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
  <form><label>Who <input name="subject"></label> <button>Allow</button></form><a href="?deny">Deny</a>`;

/** Keeps cookies by name, oldest first, and follows no redirect by itself. */
export function cookieBrowser(headers: Record<string, string> = {}) {
  const jar = new Map<string, string>();
  const cookie = () => [...jar].map((pair) => pair.join("=")).join("; ");
  return {
    jar,
    cookie,
    /** Where the answer leads. */
    async go(url: string) {
      const response = await fetch(url, { redirect: "manual", headers: { cookie: cookie(), ...headers } });
      const body = await response.text();
      for (const line of response.headers.getSetCookie()) {
        const [, name, value] = /^(.*?)=([^;]*)/.exec(line);
        if (value) jar.set(name, value);
        else jar.delete(name);
      }
      const location = response.headers.get("location");
      if (!location) throw new Error(`${url} answered ${response.status}: ${body}`);
      return new URL(location, url).href;
    },
  };
}

/** A real OpenID provider. It listens at once, and answers 503 until `serve` has told it where the shop is. */
export async function startOpenId() {
  const people = new Map<string, Claims>();
  let listener: RequestListener = (_, response) => response.writeHead(503).end();
  let fault: RequestListener | undefined;
  const server = createServer((request, response) => (fault ?? listener)(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse) {
    const query = new URL(request.url, issuer).searchParams;
    if (query.has("deny")) return provider.interactionFinished(request, response, { error: "access_denied" });
    const accountId = query.get("subject");
    if (!accountId) return response.writeHead(200, { "content-type": "text/html" }).end(LOGIN_PAGE);
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope("openid email");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  return {
    issuer,
    env: {
      OIDC_ISSUER: issuer,
      OIDC_CLIENT_ID: CLIENT.client_id,
      OIDC_CLIENT_SECRET: CLIENT.client_secret,
      OIDC_NAME: "Example ID",
    },
    serve(shopUrl: string, authMethod = "client_secret_post") {
      const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
      const redirect_uris = [`${shopUrl}/api/login/oidc/callback`];
      const provider = new Provider(issuer, {
        clients: [{ ...CLIENT, redirect_uris, token_endpoint_auth_method: authMethod }],
        clientAuthMethods: [authMethod],
        jwks: { keys: [privateKey.export({ format: "jwk" })] },
        cookies: { keys: [randomUUID()] },
        claims: { email: ["email", "email_verified"] },
        conformIdTokenClaims: false,
        pkce: { required: () => true },
        features: { devInteractions: { enabled: false } },
        ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
        renderError: (context, out) => Object.assign(context, { body: out }),
        findAccount: (_, sub) => ({
          accountId: sub,
          claims(use) {
            const { where = "userinfo", ...claims } = people.get(sub) ?? {};
            return { sub, ...(use === where && claims) };
          },
        }),
      });
      const answer = provider.callback();
      listener = (request, response) =>
        request.url.startsWith("/interaction/")
          ? interact(provider, request, response)
          : answer(request, response);
    },
    /** Gives somebody new these claims, or a known subject other ones. Returns the subject. */
    person(claims: Claims, subject: string = randomUUID()) {
      people.set(subject, claims);
      return subject;
    },
    /** Logs in at the provider, or declines to without a subject. Returns the callback that it sends the browser to. */
    async authorize(url: string, subject?: string) {
      const { go } = cookieBrowser();
      return go(await go(`${await go(url)}?${subject ? new URLSearchParams({ subject }) : "deny"}`));
    },
    /** Answers every request so, until it is called with nothing. */
    failWith(next?: RequestListener) {
      fault = next;
    },
    stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      return closed;
    },
  };
}
