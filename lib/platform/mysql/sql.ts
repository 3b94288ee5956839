// Literals for the buy path's statements. Binding thousands of values through Prisma costs more than the
// statement itself, so they are written out, in forms that have nothing to escape.

export function textSql(text: string | null): string {
  return text === null ? "NULL" : `x'${Buffer.from(text).toString("hex")}'`;
}

export function timeSql(epochMs: number): string {
  return `'${new Date(epochMs).toISOString().slice(0, -1).replace("T", " ")}'`;
}

/** A VARBINARY column, as the text that was stored. */
export function textOf(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString();
}
