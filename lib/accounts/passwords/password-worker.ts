import { compareSync, hashSync } from "bcryptjs";

export function hash({ digest, cost }: { digest: string; cost: number }): string {
  return hashSync(digest, cost);
}

export function compare({ digest, stored }: { digest: string; stored: string }): boolean {
  return compareSync(digest, stored);
}
