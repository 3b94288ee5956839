import { hash } from "node:crypto";

/** Stands for what a form showed, so that saving it cannot undo a change made since. */
export function versionOf(shown: unknown): string {
  return hash("sha256", JSON.stringify(shown), "base64url");
}
