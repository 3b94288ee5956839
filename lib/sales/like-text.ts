/** Prisma's `contains` is a LIKE, in which these three would not stand for themselves. */
export function likeText(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}
