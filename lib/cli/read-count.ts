import { OperatorError } from "@/lib/base/operator-error";
import { parseCount } from "@/lib/base/parse-count";
import { PROGRAM } from "./program";

export function readCount(
  typed: string,
  { name, max, example }: { name: string; max: number; example: string },
): number {
  const read = parseCount(typed.replace(/_(?=\d{3}(\D|$))/g, ","), { min: 1, max });
  if ("count" in read) return read.count;
  throw new OperatorError(`${name} must be a whole number from 1 to ${max}, as in: ${PROGRAM} ${example}`);
}
