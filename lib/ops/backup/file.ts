import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { type FileHandle, rename, rm, stat, writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { OperatorError } from "@/lib/base/operator-error";

// A backup is gzipped JSON, an entry to a line: the header, each table followed by its rows, and last
// the SHA-256 of all the lines before.

export const FORMAT = { format: "seckill-backup", version: 1 } as const;
/** Room for the largest row that MySQL's packets allow by default. */
const MAX_LINE_BYTES = 128 * 1024 * 1024;
const NEWLINE = 10;

const headerSchema = z.object({
  format: z.literal(FORMAT.format),
  version: z.literal(FORMAT.version),
  takenAt: z.iso.datetime(),
  migrations: z.array(z.string()),
});
const tableSchema = z.object({
  table: z.string(),
  columns: z.array(z.object({ name: z.string(), binary: z.boolean() })),
  nextId: z.string().regex(/^\d+$/).optional(),
});
/** A value is as MySQL prints it, or base64 in a binary column. */
const rowsSchema = z.object({ rows: z.array(z.array(z.string().nullable())) });
const bodySchema = z.union([rowsSchema, tableSchema]);

export type Header = z.output<typeof headerSchema>;
export type Table = z.output<typeof tableSchema>;
export type Rows = z.output<typeof rowsSchema>;
export type Entry = Header | Table | Rows;

async function* toLines(entries: AsyncIterable<Entry>): AsyncGenerator<string> {
  const hash = createHash("sha256");
  for await (const entry of entries) {
    const line = `${JSON.stringify(entry)}\n`;
    hash.update(line);
    yield line;
  }
  yield `${JSON.stringify({ sha256: hash.digest("hex") })}\n`;
}

export async function checkTarget(path: string, overwrite: boolean): Promise<void> {
  const found = await stat(path).catch(() => undefined);
  if (found && !found.isFile())
    throw new OperatorError(`${path} is not a file. Name one, such as shop.backup.`);
  if (found && !overwrite) throw new OperatorError(`${path} exists. Name another file, or add --overwrite.`);
}

/** The file appears whole or not at all. */
export async function writeEntries(
  path: string,
  entries: AsyncIterable<Entry>,
  overwrite: boolean,
): Promise<void> {
  const draft = `${path}.${process.pid}.partial`;
  try {
    const file = createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true });
    await pipeline(toLines(entries), createGzip({ level: 3 }), file);
    // Claims the name, which somebody may have taken meanwhile.
    if (!overwrite) await writeFile(path, "", { flag: "wx", mode: 0o600 });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw new OperatorError(`No backup was written to ${path}: ${(error as Error).message}`);
  }
}

async function* linesOf(file: FileHandle): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: 256 * 1024 });
  const source = file.createReadStream({ start: 0, autoClose: false });
  source.on("error", (error) => gunzip.destroy(error)).pipe(gunzip);
  let parts: Buffer[] = [];
  let bytes = 0;
  for await (let chunk of gunzip as AsyncIterable<Buffer>) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      yield Buffer.concat([...parts, chunk.subarray(0, end + 1)]);
      [parts, bytes, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    parts.push(chunk);
    bytes += chunk.length;
    if (bytes > MAX_LINE_BYTES) throw new Error("a line is too long");
  }
  if (bytes > 0) throw new Error("its last line is cut short");
}

/** Throws where the file is not a whole backup, which may show only at its end. */
export async function* readEntries(file: FileHandle, path: string): AsyncGenerator<Entry> {
  const hash = createHash("sha256");
  let state: "header" | "body" | "ended" = "header";
  try {
    for await (const line of linesOf(file)) {
      const entry = JSON.parse(line.toString());
      if (state === "ended") throw new Error("something follows its end");
      if (state === "header") {
        if (entry.format === FORMAT.format && entry.version > FORMAT.version) throw fromNewerRelease(path);
        yield headerSchema.parse(entry);
        state = "body";
      } else if (entry.sha256) {
        if (entry.sha256 !== hash.copy().digest("hex")) throw new Error("its checksum is wrong");
        state = "ended";
      } else yield bodySchema.parse(entry);
      hash.update(line);
    }
    if (state !== "ended") throw new Error("its end is missing");
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    // The parsers' own messages would quote the shop's data.
    const unreadable = error instanceof SyntaxError || error instanceof z.ZodError;
    const cause = unreadable ? "a line is unreadable" : (error as Error).message;
    throw new OperatorError(
      state === "header"
        ? `${path} is not a backup made by \`seckill backup\`, or is damaged at its start.`
        : `${path} is damaged or cut short (${cause}). Use another copy.`,
    );
  }
}

export function fromNewerRelease(path: string): OperatorError {
  return new OperatorError(`${path} is from a newer release. Restore it with that release, or a later one.`);
}
