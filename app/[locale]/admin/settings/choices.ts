import { zoneName } from "@/lib/base/zone-name";

export const CURRENCIES = Intl.supportedValuesOf("currency");

/** One for each name, in the order of the names. Intl lists neither UTC nor every zone that a shop may have started in. */
export function timeZones(saved: string): string[] {
  const zones = [...Intl.supportedValuesOf("timeZone"), "UTC", saved];
  const byName = new Map(zones.map((zone) => [zoneName(zone), zone]));
  return [...byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, zone]) => zone);
}
