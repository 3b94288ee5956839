import { notFound, redirect } from "next/navigation";
import { getLocale } from "next-intl/server";
import { currentShopper } from "@/app/session";
import { loginPath } from "@/components/shell/login-path";
import { accountRef } from "@/lib/accounts/account-names";
import type { Shopper } from "@/lib/accounts/shopper";

/** `actor` is how logs name them. An admin is made by their email, and can only replace it. */
export type Admin = Shopper & { email: string; actor: string };

export async function currentAdmin(): Promise<Admin | undefined> {
  const shopper = await currentShopper();
  if (shopper?.role !== "admin" || shopper.blocked || shopper.email === null) return undefined;
  return { ...shopper, email: shopper.email, actor: accountRef(shopper.id) };
}

/**
 * Every page and every action of the console calls this first: a layout guards neither.
 * A page passes its own path, without the language, for a stranger to return to after logging in.
 */
export async function requireAdmin(pagePath?: string): Promise<Admin> {
  const admin = await currentAdmin();
  if (admin) return admin;
  if (await currentShopper()) notFound();
  // An action cannot read the language. The front server gives a path without one the visitor's own.
  const prefix = pagePath ? `/${await getLocale()}` : "";
  redirect(prefix + loginPath(prefix + (pagePath ?? "/admin")));
}
