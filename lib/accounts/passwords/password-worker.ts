// The await makes Piscina import this file. Loaded with require(), it hashes a tenth slower on Node 20.
const { compareSync, hashSync } = await import("bcryptjs");

export function hash({ digest, cost }: { digest: string; cost: number }): string {
  return hashSync(digest, cost);
}

export function compare({ digest, stored }: { digest: string; stored: string }): boolean {
  return compareSync(digest, stored);
}
