// No old Safari runs here, so this reads the built files for what Safari 15.4 lacks.
import { readdirSync, readFileSync } from "node:fs";
import { parse, type Token, tokTypes } from "acorn";
import { expect, test } from "vitest";
import { packagePath } from "@/lib/platform/paths";

const NEWER_SCRIPT = [
  /\(\?<[=!]/,
  /AbortSignal\.(timeout|any)\(/,
  /\.(toSorted|toReversed|toSpliced|isWellFormed|toWellFormed|checkVisibility|showPicker)\(/,
  /\.(union|intersection|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom)\(new Set/,
  /\.(keys|values|entries)\(\)\.(map|filter|find|some|every|flatMap|reduce|toArray)\(/,
  /\b((Object|Map)\.groupBy|Promise\.(withResolvers|try)|Array\.fromAsync|URL\.parse|Response\.json)\(/,
  /\.requestSubmit\((?!\) instead)/,
  /Intl\.DurationFormat/,
];

const NEWER_STYLE = [/@media[^{]*[<>]/, /(?<!\\)&/, /color-mix\(/, /\b(rgb|hsl|oklch)\(from /, /subgrid/];
/** Tailwind puts a plain value before each of these. */
const GUARDED_STYLE = /@supports [^{]*\{([^{}]*\{[^{}]*\})*\}/g;

function builtFiles(extension: string) {
  const { polyfillFiles } = JSON.parse(readFileSync(packagePath(".next/build-manifest.json"), "utf8"));
  const files = readdirSync(packagePath(".next/static"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(extension) && !polyfillFiles.includes(`static/${path}`))
    .map((path) => readFileSync(packagePath(".next/static", path), "utf8"));
  expect(files).not.toEqual([]);
  return files;
}

function matchesIn(text: string, patterns: RegExp[]) {
  return patterns.flatMap((pattern) => {
    const at = text.search(pattern);
    return at < 0 ? [] : text.slice(Math.max(0, at - 60), at + 60);
  });
}

/** Safari 15 parses all of ES2022 but a class's static blocks, and lookbehinds. */
function tooNewIn(script: string) {
  const tokens: Token[] = [];
  parse(script, { ecmaVersion: 2022, onToken: tokens });
  const hasStaticBlock = tokens.some(
    ({ start, end }, at) => script.slice(start, end) === "static" && tokens[at + 1].type === tokTypes.braceL,
  );
  return [...(hasStaticBlock ? ["a static block"] : []), ...matchesIn(script, NEWER_SCRIPT)];
}

test("the check sees what once stopped Safari 15", () => {
  for (const script of ["class A{static{}}", "/(?<!a)b/", "AbortSignal.timeout(1)", "[].toSpliced(0,1)"])
    expect(tooNewIn(script), script).toHaveLength(1);
});

test("every built script parses and runs in Safari 15", () => {
  expect(builtFiles(".js").flatMap(tooNewIn)).toEqual([]);
});

test("the stylesheet uses nothing newer without a fallback", () => {
  const styles = builtFiles(".css").join("");
  expect(matchesIn(styles.replace(GUARDED_STYLE, ""), NEWER_STYLE)).toEqual([]);
  // Without @property, borders and shadows depend on Tailwind's plain initial values.
  expect(styles).toMatch(/@layer properties\{@supports[^@]*--tw-border-style:solid/);
});
