import type { Locale } from "@/lib/i18n/locales";
import type { Admission } from "@/lib/sales/admission";
import { RULES } from "./registry";
import { listEntries, type Rule } from "./rule";

const MAX_NAMED = 12;
const MAX_NAME_LENGTH = 100;

const WORDS: Record<Locale, { more: (count: number) => string; refusal: (places: string) => string }> = {
  en: {
    more: (count) => `${count} more`,
    refusal: (places) => `This sale ships only to ${places}. Your delivery address must be there.`,
  },
  zh: {
    more: (count) => `另外 ${count} 个地方`,
    refusal: (places) => `本场仅配送至${places}，收货地址须在此范围内。`,
  },
};

/** A sale can have several rules of a kind, and then admits only the places that pass them all. */
function refusalOf(rule: Rule, admission: Admission, locale: Locale): string {
  const { places, text } = rule;
  if (!places) return text[locale].refusal;
  const own = admission.filter((one) => one.rule.kind === rule.kind);
  const names = [...new Set(own.flatMap(({ normal }) => listEntries(normal)))]
    .filter((entry) => own.every(({ check }) => check({ [places.fact]: entry }, 0)))
    .flatMap((entry) => places.nameOf(entry, locale)?.slice(0, MAX_NAME_LENGTH) ?? []);
  if (names.length === 0) return text[locale].refusal;
  const { more, refusal } = WORDS[locale];
  const named = names.slice(0, MAX_NAMED);
  if (names.length > MAX_NAMED) named.push(more(names.length - MAX_NAMED));
  return refusal(new Intl.ListFormat(locale).format(named));
}

type Refusals = Record<string, string>;

const worded = new WeakMap<Admission, Partial<Record<Locale, Refusals>>>();

/** What a shopper is told, by the kind of the rule that refuses. Worded once for each version of a sale's rules. */
export function ruleRefusals(admission: Admission | undefined, locale: Locale): Refusals {
  const byLocale = (admission && worded.get(admission)) ?? {};
  if (admission) worded.set(admission, byLocale);
  byLocale[locale] ??= Object.fromEntries(
    RULES.map((rule) => [rule.kind, refusalOf(rule, admission ?? [], locale)]),
  );
  return byLocale[locale];
}
