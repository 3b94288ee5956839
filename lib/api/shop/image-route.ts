import { type Call, REFUSALS, type Reply, type Route, reply } from "@/lib/api/http";
import { readImage } from "@/lib/catalog/images";

// An image's id is a hash of its bytes.
const FOR_EVER = ["cache-control", "public, max-age=31536000, immutable"];
// No proxy may keep an avatar, or it would go on serving one that was removed.
const IN_THE_BROWSER = ["cache-control", "private, max-age=3600"];

async function answer({ params }: Call): Promise<Reply> {
  const image = await readImage(params[0] as string);
  if (!image) return REFUSALS.NOT_FOUND;
  return reply(200, "image/webp", image.bytes, image.onlyAvatar ? IN_THE_BROWSER : FOR_EVER);
}

export const imageRoute: Route = { method: "GET", path: /^\/images\/([\w-]{1,64})\.webp$/, answer };
