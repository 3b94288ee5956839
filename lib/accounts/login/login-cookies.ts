import { cookieName, cookieOptions } from "@/lib/accounts/sessions/cookie";
import type { LoggedIn } from "./admit";
import { KNOWN_SOURCE_SECONDS } from "./login-source";

type Cookie = ReturnType<typeof cookieOptions> & { name: string; value: string };

export function deviceCookieName(): string {
  return `${cookieName()}_device`;
}

export function loginCookies({ session, device }: LoggedIn): Cookie[] {
  return [
    { ...cookieOptions(), name: cookieName(), value: session },
    { ...cookieOptions(), name: deviceCookieName(), value: device, maxAge: KNOWN_SOURCE_SECONDS },
  ];
}
