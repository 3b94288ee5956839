import { useTranslations } from "next-intl";
import type { Address } from "@/lib/base/address";
import { postalLines } from "@/lib/base/address-layout";

export function lineName({ name, label }: { name: string; label: string }): string {
  return [name, label].filter(Boolean).join(" · ");
}

export function unitsText(line: { name: string; label: string }, quantity: number): string {
  return `${lineName(line)} ×\u00a0${quantity}`;
}

/** Every field, one line of a label each. */
export function addressLines(address: Address, locale: string): string[] {
  const { recipient, phone } = address;
  const country = new Intl.DisplayNames(locale, { type: "region" }).of(address.country);
  return [recipient, ...postalLines(address), country, phone].filter((line): line is string => Boolean(line));
}

/** Names whoever did something, or a way to pay. An admin comes already named, by withAccountNames. */
export function useActorName(): (actor: string) => string {
  const t = useTranslations("adminOrders");
  return (actor) => {
    if (actor.startsWith("api:")) return t("apiKey", { name: actor.slice("api:".length) });
    const key = `actor.${actor}` as "actor.system";
    return /^[a-z]+$/i.test(actor) && t.has(key) ? t(key) : actor;
  };
}
