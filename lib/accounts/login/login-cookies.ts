import { cookieName, cookieOptions } from "@/lib/accounts/sessions/cookie";
import type { LoggedIn } from "./admit";
import { KNOWN_SOURCE_SECONDS, type Source } from "./login-source";
import { SIGN_SECONDS } from "./signs";

type Cookie = ReturnType<typeof cookieOptions> & { name: string; value: string };

function deviceCookieName(): string {
  return `${cookieName()}_device`;
}

function browserCookieName(): string {
  return `${cookieName()}_browser`;
}

/** `cookie` reads one of the request's cookies by its name. */
export function sourceAt(address: string, cookie: (name: string) => string | undefined): Source {
  return { address, device: cookie(deviceCookieName()), browser: cookie(browserCookieName()) };
}

export function loginCookies({ session, device, browser }: LoggedIn): Cookie[] {
  return [
    { ...cookieOptions(), name: cookieName(), value: session },
    { ...cookieOptions(), name: deviceCookieName(), value: device, maxAge: KNOWN_SOURCE_SECONDS },
    { ...cookieOptions(), name: browserCookieName(), value: browser, maxAge: SIGN_SECONDS },
  ];
}
