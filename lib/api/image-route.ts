import { readImage } from "@/lib/catalog/images";
import { type Call, REFUSALS, type Reply, type Route, reply } from "./http";

// An image's id is a hash of its bytes.
const FOR_EVER = ["cache-control", "public, max-age=31536000, immutable"];

async function answer({ params }: Call): Promise<Reply> {
  const bytes = await readImage(params[0] as string);
  return bytes ? reply(200, "image/webp", bytes, FOR_EVER) : REFUSALS.NOT_FOUND;
}

export const imageRoute: Route = { method: "GET", path: /^\/images\/([\w-]{1,64})\.webp$/, answer };
