import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { loginPath } from "@/components/shell/login-path";
import { returnPath } from "@/lib/accounts/login/return-path";
import { isLocale } from "@/lib/i18n/locales";

// A form that is sent before its scripts have loaded is sent on by its action, which answers 303. A page's own
// redirect is a 307, and the browser would post the form again to where that leads.

export async function isFromScript(): Promise<boolean> {
  return (await headers()).has("next-action");
}

/** An action is not told its page's address, and a page that everybody shares cannot have it in a field. */
async function formPage(): Promise<{ prefix: string; query: URLSearchParams }> {
  const referrer = (await headers()).get("referer") ?? "";
  const url = URL.canParse(referrer) ? new URL(referrer) : undefined;
  const locale = url?.pathname.split("/")[1];
  // The front server gives a path without a language the visitor's own.
  return { prefix: isLocale(locale) ? `/${locale}` : "", query: new URLSearchParams(url?.search) };
}

export async function goOnWithoutScripts(): Promise<void> {
  if (await isFromScript()) return;
  const { prefix, query } = await formPage();
  redirect(returnPath(query.get("next")) ?? (prefix || "/"));
}

export async function toLoginWithoutScripts(): Promise<void> {
  if (await isFromScript()) return;
  const { prefix } = await formPage();
  redirect(prefix + loginPath(`${prefix}/account`));
}
