import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import sharp, { type ResizeOptions } from "sharp";
import { once } from "@/lib/base/once";
import { shopDb } from "@/lib/infra/db";

// Pictures live in MySQL, so that every instance serves them and a backup holds them.

export const MAX_IMAGE_BYTES = 25 * 1024 * 1024;
/** Anybody can send an avatar, and a few kilobytes can unpack to gigabytes. A browser shrinks a real photo first. */
const MAX_PIXELS = { goods: 70_000_000, avatar: 5_000_000 };
/** Node has four threads for such work, and logins need them too. */
const MAX_CONVERTING = 2;
const CACHE_BYTES = 32 * 1024 * 1024;
const ID_LENGTH = 32;

const SIZES = {
  goods: { width: 1200, height: 1200, fit: "inside", withoutEnlargement: true },
  avatar: { width: 256, height: 256, fit: "cover" },
} satisfies Record<string, ResizeOptions>;

// Told by the first bytes, so that no other decoder, SVG's above all, ever sees an upload.
const ACCEPTED = /^(\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP|.{4}ftypavi[fs])/s;
const HEIC = /^.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)/s;

type ImageUse = keyof typeof SIZES;

export type ImageRefusal = "not-an-image" | "heic" | "too-large" | "too-many-pixels" | "busy";

const converting = once("convertingImages", () => ({ count: 0 }));

async function toWebp(bytes: Uint8Array, use: ImageUse): Promise<Buffer | ImageRefusal> {
  try {
    const { width, height } = await sharp(bytes, { limitInputPixels: false }).metadata();
    if (width * height > MAX_PIXELS[use]) return "too-many-pixels";
    // Phones write JPEGs with harmless flaws, which the default would refuse.
    const image = sharp(bytes, { autoOrient: true, failOn: "error", limitInputPixels: MAX_PIXELS[use] });
    return await image.resize(SIZES[use]).webp({ quality: 85 }).timeout({ seconds: 30 }).toBuffer();
  } catch {
    return "not-an-image";
  }
}

/** Stores a JPEG, PNG, GIF, WebP or AVIF picture upright, resized and without its metadata. */
export async function saveImage(
  bytes: Uint8Array,
  use: ImageUse,
): Promise<{ url: string } | { refused: ImageRefusal }> {
  if (bytes.length > MAX_IMAGE_BYTES) return { refused: "too-large" };
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  if (!ACCEPTED.test(head)) return { refused: HEIC.test(head) ? "heic" : "not-an-image" };
  if (converting().count >= MAX_CONVERTING) return { refused: "busy" };

  converting().count++;
  const webp = await toWebp(bytes, use);
  converting().count--;
  if (typeof webp === "string") return { refused: webp };

  const id = hash("sha256", webp).slice(0, ID_LENGTH);
  await shopDb().image.createMany({
    data: { id, bytes: new Uint8Array(webp), createdAt: new Date() },
    skipDuplicates: true,
  });
  return { url: `/images/${id}.webp` };
}

const cache = once(
  "images",
  () =>
    new LRUCache<string, Buffer>({
      max: 5000,
      maxSize: CACHE_BYTES,
      sizeCalculation: (bytes) => bytes.length,
      ignoreFetchAbort: true,
      fetchMethod: async (id) => {
        const row = await shopDb().image.findUnique({ where: { id }, select: { bytes: true } });
        return row ? Buffer.from(row.bytes) : undefined;
      },
    }),
);

/** The bytes behind /images/ID.webp. They never change. */
export async function readImage(id: string): Promise<Buffer | undefined> {
  return id.length === ID_LENGTH && /^[\da-f]+$/.test(id) ? cache().fetch(id) : undefined;
}
