import sharp from "sharp";
import { expect, test } from "vitest";
import { saveImage } from "./images";

test("an avatar that fits in a form but unpacks to over 5 megapixels is refused", async () => {
  const create = { width: 2500, height: 2001, channels: 3, background: "red" };
  const flat = await sharp({ create }).png({ compressionLevel: 9 }).toBuffer();
  expect(flat.length).toBeLessThan(48 * 1024);
  expect(await saveImage(flat, "avatar")).toEqual({ refused: "too-many-pixels" });
});
