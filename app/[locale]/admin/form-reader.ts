import type { Problem } from "@/components/admin/form-state";
import { parseId } from "@/lib/base/bounds";
import { parseCount } from "@/lib/base/parse-count";
import { parseMoney } from "@/lib/base/parse-money";

type Bounds = { max: number; required?: boolean };

/** Reads a form field by field and gathers the problems of all. A refused field's value must not be used. */
export class FormReader {
  problems?: Record<string, Problem>;

  constructor(readonly data: FormData) {}

  refuse(name: string, problem: Problem): void {
    this.problems = { [name]: problem, ...this.problems };
  }

  typed(name: string): string {
    const value = this.data.get(name);
    return typeof value === "string" ? value : "";
  }

  id(name: string): number | undefined {
    return parseId(this.typed(name));
  }

  /** Pasted line breaks, control characters and direction overrides become spaces. */
  line(name: string, bounds: Bounds): string {
    return this.bounded(
      name,
      this.typed(name).replace(/[\s\p{Cc}\u200b\u202a-\u202e\u2066-\u2069]+/gu, " "),
      bounds,
    );
  }

  paragraphs(name: string, bounds: Bounds): string {
    return this.bounded(name, this.typed(name).replace(/(?![\n\t])\p{Cc}/gu, ""), bounds);
  }

  choice(name: string, options: string[]): string {
    if (!options.includes(this.typed(name))) this.refuse(name, { code: "problem.choose" });
    return this.typed(name);
  }

  money(name: string, currency: string): number {
    const read = parseMoney(this.typed(name), currency);
    if ("amountMinor" in read) return read.amountMinor;
    this.refuse(name, { code: `money.${read.refused}` });
    return Number.NaN;
  }

  count(name: string, range: { min: number; max: number }): number {
    const read = parseCount(this.typed(name), range);
    if ("count" in read) return read.count;
    this.refuse(name, { code: `count.${read.refused}`, values: range });
    return Number.NaN;
  }

  private bounded(name: string, untrimmed: string, { max, required }: Bounds): string {
    const text = untrimmed.normalize("NFC").trim();
    if (required && text === "") this.refuse(name, { code: "problem.required" });
    if (text.length > max) this.refuse(name, { code: "problem.tooLong", values: { limit: max } });
    return text;
  }
}
