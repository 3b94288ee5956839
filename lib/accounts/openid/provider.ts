import { LRUCache } from "lru-cache";
import * as client from "openid-client";
import { emailField } from "@/lib/accounts/fields";
import type { ClaimedEmail, Outsider } from "@/lib/accounts/identities/enter-from-outside";
import { once } from "@/lib/base/once";
import { config, publicUrl } from "@/lib/platform/config";

// The shop's side of OpenID Connect's code flow. Nothing here runs until a shopper asks for it.

export const CALLBACK_PATH = "/api/login/oidc/callback";

const TIMEOUT_SECONDS = 5;
const DISCOVERY_TTL_MS = 3_600_000;
/** MySQL would take two subjects for one if they differed only in spaces at the end. */
const STORABLE = /^.{0,254}\S$/u;

/** Ties the provider's answer to the browser that asked. */
export type Checks = { state: string; nonce: string; verifier: string };

/** In the body where the provider takes it there, because several misread the escaping that a header needs. */
function sendingSecret(secret: string): client.ClientAuth {
  return (server, ...request) => {
    const inBody = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    return (inBody ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...request);
  };
}

function discover(): Promise<client.Configuration> {
  const { OIDC_ISSUER = "", OIDC_CLIENT_ID = "", OIDC_CLIENT_SECRET = "" } = config();
  const issuer = new URL(OIDC_ISSUER);
  return client.discovery(issuer, OIDC_CLIENT_ID, undefined, sendingSecret(OIDC_CLIENT_SECRET), {
    timeout: TIMEOUT_SECONDS,
    // The settings allow http only on this machine.
    execute: issuer.protocol === "http:" ? [client.allowInsecureRequests] : [],
  });
}

/** Callers share one request. A failure is not kept, and an old answer serves until there is a new one. */
const discovered = once(
  "openIdProvider",
  () =>
    new LRUCache<1, client.Configuration>({
      max: 1,
      ttl: DISCOVERY_TTL_MS,
      allowStale: true,
      noDeleteOnFetchRejection: true,
      fetchMethod: discover,
    }),
);

export function newChecks(): Checks {
  return {
    state: client.randomState(),
    nonce: client.randomNonce(),
    verifier: client.randomPKCECodeVerifier(),
  };
}

export async function authorizationUrl({ state, nonce, verifier }: Checks): Promise<string> {
  return client.buildAuthorizationUrl(await discovered().forceFetch(1), {
    redirect_uri: publicUrl() + CALLBACK_PATH,
    scope: "openid email",
    state,
    nonce,
    code_challenge: await client.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  }).href;
}

function emailIn({ email, email_verified: verified }: Record<string, unknown>): ClaimedEmail | undefined {
  // Only ASCII: the shop would read "ａnn@" as "ann@", which is not the mailbox that the provider checked.
  const value = typeof email === "string" && /^[ -~]+$/.test(email) && emailField.safeParse(email).data;
  // Apple and Cognito send the flag as text.
  return value ? { value, proved: verified === true || verified === "true" } : undefined;
}

/** Whom the provider vouches for. `query` is the callback's. Throws if the provider cannot be asked, or refuses. */
export async function redeem(query: string, checks: Checks): Promise<Outsider | "cancelled"> {
  if (new URLSearchParams(query).get("error") === "access_denied") return "cancelled";
  const provider = await discovered().forceFetch(1);
  const tokens = await client.authorizationCodeGrant(
    provider,
    new URL(`${publicUrl()}${CALLBACK_PATH}?${query}`),
    {
      expectedState: checks.state,
      expectedNonce: checks.nonce,
      pkceCodeVerifier: checks.verifier,
    },
  );
  const claims = tokens.claims();
  if (!claims || !STORABLE.test(claims.iss) || !STORABLE.test(claims.sub))
    throw new Error("The provider's issuer or subject is too long, or ends in a space");
  return {
    identity: { issuer: claims.iss, subject: claims.sub },
    async readEmail() {
      const inToken = emailIn(claims);
      if ((inToken && "email_verified" in claims) || !provider.serverMetadata().userinfo_endpoint)
        return inToken;
      return emailIn(await client.fetchUserInfo(provider, tokens.access_token, claims.sub)) ?? inToken;
    },
  };
}

/** For the log. The library's own messages are general, and what it attaches to them holds the tokens. */
export function causeOf(fault: unknown): string {
  if (!(fault instanceof Error)) return "unknown";
  const { message, cause, error, status } = fault as Error & { error?: string; status?: number };
  const detail = cause instanceof Error ? cause.message : cause instanceof Response && cause.status;
  return [message, error?.slice(0, 100), status, detail].filter(Boolean).join(", ");
}
