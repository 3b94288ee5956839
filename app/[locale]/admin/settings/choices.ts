export const CURRENCIES = Intl.supportedValuesOf("currency");

/** Intl lists neither UTC nor every name that a server may have started the shop in. */
export function timeZones(saved: string): string[] {
  return [...new Set([...Intl.supportedValuesOf("timeZone"), "UTC", saved])].sort();
}
