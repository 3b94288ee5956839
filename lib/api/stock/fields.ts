import { z } from "zod";
import { exactNumber } from "./exact-json";

// The kinds of field. Each reads a value as it was meant, and has one message, which follows the field's name.

export const MAX_ID_BYTES = 128;

type Field<T> = z.ZodType<T, unknown>;

export function whole(min: number, max: number): Field<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.preprocess(
    (value) => (typeof value === "string" ? (exactNumber(value.trim()) ?? value) : value),
    z.int(error).min(min, error).max(max, error),
  );
}

function stringOf(rule: (text: z.ZodString) => z.ZodString): Field<string> {
  const text = z
    .string({
      error: ({ input }) =>
        typeof input === "number"
          ? "is a number that cannot be held exactly: send it as a string"
          : "must be a string",
    })
    .refine((value) => value.isWellFormed(), "must be well-formed Unicode");
  return z.preprocess((value) => (Number.isFinite(value) ? String(value) : value), rule(text));
}

export function text(maxLength: number): Field<string> {
  return stringOf((base) => base.max(maxLength, `may have ${maxLength} characters`));
}

/** A text that people will look for, so not a blank one. */
export function title(maxLength: number): Field<string> {
  return stringOf((base) =>
    base
      .min(1)
      .max(maxLength, `may have ${maxLength} characters`)
      .refine((value) => value.trim() !== "", "must not be blank"),
  );
}

/** An id from the caller's system, which is kept and compared byte for byte. */
export const outsideId = stringOf((base) =>
  base.min(1).refine((value) => Buffer.byteLength(value) <= MAX_ID_BYTES, `may have ${MAX_ID_BYTES} bytes`),
);

/** As long as the body allows. A switch's value may come as a boolean. */
export const ruleValue: Field<string> = z.preprocess(
  (value) => (typeof value === "boolean" ? String(value) : value),
  stringOf((base) => base),
);

const FLAGS = new Map<unknown, boolean>([
  ...["true", "1", 1].map((spelling) => [spelling, true] as const),
  ...["false", "0", 0].map((spelling) => [spelling, false] as const),
]);

export const flag: Field<boolean> = z.preprocess(
  (value) => FLAGS.get(value) ?? value,
  z.boolean("must be true or false"),
);

export function list<T>(entry: Field<T>, min: number, max: number): Field<T[]> {
  const error = `must be a list of ${min} to ${max} entries`;
  return z.preprocess(
    // zod would check every entry of an oversized list before its length.
    (value) => (Array.isArray(value) && value.length > max ? false : value),
    z.array(entry, error).min(min, error).max(max, error),
  );
}

/** Many serialisers write null for a field that was not set. */
export function optional<T>(field: Field<T>): z.ZodOptional<Field<T | undefined>> {
  return z.preprocess((value) => value ?? undefined, field.optional()).optional();
}

export function record<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.object(shape, "must be an object");
}
