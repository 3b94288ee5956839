/**
 * A value that exists once per process, made on first use.
 * lib/ is loaded twice, by the front server and inside Next.js's bundles, so a module variable would exist twice.
 */
export function once<T extends object>(name: string, make: () => T): () => T {
  const key = Symbol.for(`seckill.${name}`);
  const shared = globalThis as { [key]?: T };
  let value: T | undefined;
  return () => {
    if (value) return value;
    shared[key] ??= make();
    value = shared[key];
    return value;
  };
}
