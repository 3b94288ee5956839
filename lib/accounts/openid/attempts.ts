import { parse, serialize } from "cookie";
import { sealData, unsealData } from "iron-session";
import { cookieName, cookieOptions } from "@/lib/accounts/sessions/cookie";
import type { Locale } from "@/lib/i18n/locales";
import { derivedSecret } from "@/lib/platform/identity";
import type { Checks } from "./provider";

// A login that is under way at the provider. Each has a sealed cookie of its own, so that tabs do not undo each other.

export const START_PATH = "/api/login/oidc";

const ATTEMPT_SECONDS = 15 * 60;
/** Of a browser's attempts together: about seven. A proxy refuses a request with 8 KB of cookies. */
const MAX_BYTES = 5000;

export type Attempt = Checks & { locale: Locale; next?: string };

function nameOf(state: string): string {
  return `${cookieName()}_oidc_${state}`;
}

function sealing(): { password: string; ttl: number } {
  return { password: derivedSecret("openid attempts").toString("hex"), ttl: ATTEMPT_SECONDS };
}

function header(name: string, value: string, maxAge: number): string[] {
  return ["set-cookie", serialize(name, value, { ...cookieOptions(), path: START_PATH, maxAge })];
}

/** The headers that store an attempt, and drop the oldest where there are too many. */
export async function keepAttempt(attempt: Attempt, cookieHeader = ""): Promise<string[]> {
  const seal = await sealData(attempt, sealing());
  let bytes = seal.length;
  // A browser sends the oldest first.
  const surplus = Object.entries(parse(cookieHeader))
    .filter(([name]) => name.startsWith(nameOf("")) && /^[\w-]+$/.test(name))
    .reverse()
    .filter(([name, value = ""]) => {
      bytes += name.length + value.length;
      return bytes > MAX_BYTES;
    });
  return [
    ...header(nameOf(attempt.state), seal, ATTEMPT_SECONDS),
    ...surplus.flatMap(([name]) => header(name, "", 0)),
  ];
}

/** Undefined unless this browser began it, and not too long ago. */
export async function findAttempt(state: string, cookieHeader = ""): Promise<Attempt | undefined> {
  const seal = parse(cookieHeader)[nameOf(state)];
  const attempt = seal ? await unsealData<Attempt>(seal, sealing()).catch(() => undefined) : undefined;
  return attempt?.state === state ? attempt : undefined;
}

/** The headers that drop it. */
export function forgetAttempt({ state }: Attempt): string[] {
  return header(nameOf(state), "", 0);
}
