// Only what a provider is known to do is folded: at any other domain, a.b@ and ab@ may be two people.
// Accounts store the result, so a change here needs a migration that works it out again.

type Provider = {
  /** All lead to the same mailboxes. */
  domains: string[];
  /** What it makes of a name, once a plus and what follows are cut off. */
  fold?: (name: string) => string;
};

const each = (domains: string, fold?: Provider["fold"]): Provider[] =>
  domains.split(/\s+/).map((domain) => ({ domains: [domain], fold }));

const PROVIDERS: Provider[] = [
  { domains: ["gmail.com", "googlemail.com"], fold: (name) => name.replaceAll(".", "") },
  { domains: ["icloud.com", "me.com", "mac.com"] },
  {
    domains: ["proton.me", "protonmail.com", "protonmail.ch", "pm.me"],
    fold: (name) => name.replace(/[._-]/g, ""),
  },
  {
    domains: ["yandex.ru", "yandex.com", "yandex.by", "yandex.kz", "ya.ru"],
    fold: (name) => name.replaceAll("-", "."),
  },
  // Here the same name at two of a provider's domains can be two people.
  ...each(`outlook.com outlook.de outlook.fr outlook.es outlook.it outlook.jp hotmail.com hotmail.co.uk hotmail.de
    hotmail.fr hotmail.es hotmail.it live.com live.co.uk live.de live.fr live.cn msn.com
    fastmail.com fastmail.fm zoho.com zohomail.com`),
];

const BY_DOMAIN = new Map(
  PROVIDERS.flatMap((provider) => provider.domains.map((domain) => [domain, provider])),
);

/** Fastmail delivers anything@name.fastmail.com to name@fastmail.com. */
const NAME_AS_SUBDOMAIN = /^.*@([^.]+)\.(fastmail\.(?:com|fm))$/;

/** Null where the provider is not known to have aliases. `email` is in its normal form. */
export function foldAliases(email: string): string | null {
  const address = email.replace(NAME_AS_SUBDOMAIN, "$1@$2");
  const at = address.lastIndexOf("@");
  const provider = BY_DOMAIN.get(address.slice(at + 1));
  if (!provider) return null;
  const name = address.slice(0, at).replace(/(?<=.)\+.*/, "");
  return `${provider.fold?.(name) ?? name}@${provider.domains[0]}`;
}

/** The same for all aliases of one mailbox. Mail is never sent to it. */
export function mailboxOf(email: string): string {
  return foldAliases(email) ?? email;
}
