import { join } from "node:path";
import { once } from "@/lib/base/once";

// This file and its bundle, in dist/server, lie equally deep.
const root = once("packageRoot", () => ({ path: join(import.meta.dirname, "..", "..") }));

/** A file of the installed package. */
export function packagePath(...parts: string[]): string {
  return join(/* turbopackIgnore: true */ root().path, ...parts);
}
