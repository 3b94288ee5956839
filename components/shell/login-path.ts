/** The login page, which then returns to `returnTo`. Only `returnTo` has a language prefix. */
export function loginPath(returnTo: string): string {
  return `/login?next=${encodeURIComponent(returnTo)}`;
}
