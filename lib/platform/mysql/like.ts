/** A Prisma filter for text that holds `words` as typed. Prisma itself passes `%` and `_` on as wildcards. */
export function containing(words: string): { contains: string } {
  return { contains: words.replace(/[\\%_]/g, "\\$&") };
}
