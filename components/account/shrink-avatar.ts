import type { FormState } from "./form-state";

const SIDE = 256;
/** A shopper's whole form may have 64 kB. */
const MAX_BYTES = 48 * 1024;
const QUALITIES = [0.92, 0.7, 0.3];

async function middleSquare(file: File): Promise<HTMLCanvasElement> {
  const photo = await createImageBitmap(file);
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const side = Math.min(photo.width, photo.height);
  // A JPEG would show what is transparent as black.
  context.fillStyle = "white";
  context.fillRect(0, 0, SIDE, SIDE);
  context.imageSmoothingQuality = "high";
  context.drawImage(photo, (photo.width - side) / 2, (photo.height - side) / 2, side, side, 0, 0, SIDE, SIDE);
  photo.close();
  return canvas;
}

/** Replaces the form's avatar, if it has a large one, by a copy that is small enough to send. */
export async function shrinkAvatar(form: FormData): Promise<FormState["problems"]> {
  const file = form.get("avatar");
  if (!(file instanceof File) || file.size <= MAX_BYTES) return undefined;
  const canvas = await middleSquare(file).catch(() => undefined);
  for (const quality of QUALITIES) {
    const jpeg =
      canvas && (await new Promise<Blob | null>((done) => canvas.toBlob(done, "image/jpeg", quality)));
    if (!jpeg || jpeg.size > MAX_BYTES) continue;
    form.set("avatar", jpeg);
    return undefined;
  }
  return { avatar: { code: /\.hei[cf]$/i.test(file.name) ? "heic" : "not-an-image" } };
}
