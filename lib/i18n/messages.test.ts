import { createTranslator } from "next-intl";
import { expect, test } from "vitest";
import { LOCALES } from "./locales";
import { MESSAGES } from "./messages";

function keysOf(tree: object, prefix = ""): string[] {
  return Object.entries(tree).flatMap(([name, value]) =>
    typeof value === "string" ? [prefix + name] : keysOf(value, `${prefix}${name}.`),
  );
}

test("both languages have the same messages", () => {
  expect(keysOf(MESSAGES.zh).sort()).toEqual(keysOf(MESSAGES.en).sort());
});

test.each(LOCALES)("every message in %s is well formed", (locale) => {
  const malformed: string[] = [];
  const t = createTranslator({
    locale,
    messages: MESSAGES[locale],
    onError: (error) => error.code === "INVALID_MESSAGE" && malformed.push(error.message),
  });
  for (const key of keysOf(MESSAGES[locale])) t(key as never, {} as never);
  expect(malformed).toEqual([]);
});
