const MAX_REMEMBERED = 10_000;

/** Addresses share most of their words, and a sale's review reads 100,000 of them. Callers must not change a result. */
export function remembered<T>(read: (word: string) => T): (word: string) => T {
  const results = new Map<string, T>();
  return (word) => {
    const known = results.get(word);
    if (known !== undefined) return known;
    if (results.size >= MAX_REMEMBERED) results.clear();
    const result = read(word);
    results.set(word, result);
    return result;
  };
}
