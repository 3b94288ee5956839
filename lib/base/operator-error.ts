const NAME = "OperatorError";

/** A problem that whoever runs the shop can fix. The program prints its message alone, with no stack. */
export class OperatorError extends Error {
  override readonly name = NAME;
}

// By name, because Next.js's bundles hold a second copy of this class.
export function isOperatorError(error: unknown): error is OperatorError {
  return error instanceof Error && error.name === NAME;
}
