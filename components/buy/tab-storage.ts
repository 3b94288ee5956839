// What a reload must not lose. It is kept per tab, so that a purchase is never resumed days later in another.
// A browser that blocks site data throws here; the page then only forgets on a reload.

export function recall<T>(name: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(`seckill.${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined forgets it. */
export function remember(name: string, value: object | undefined): void {
  try {
    if (value) sessionStorage.setItem(`seckill.${name}`, JSON.stringify(value));
    else sessionStorage.removeItem(`seckill.${name}`);
  } catch {}
}
