import { addressSchema, fieldProblems } from "@/lib/accounts/fields";
import { json, type Reply } from "@/lib/api/http";
import type { Address } from "@/lib/base/address";

/** Room for the longest address in Chinese. */
export const MAX_ADDRESS_BODY_BYTES = 8192;

/** The address as it is stored, or the refusal that names its bad fields. */
export function parseAddress(typed: object): Address | Reply {
  const { data, error } = addressSchema.safeParse(typed);
  if (!error) return data;
  const problems = fieldProblems(error);
  const message = `The address has a bad ${Object.keys(problems).join(", ")}.`;
  return json(400, { code: "BAD_REQUEST", message, problems });
}
