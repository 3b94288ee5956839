import sharp from "sharp";
import { createApiKey } from "@/lib/accounts/api-keys";
import { makeLink } from "@/lib/accounts/login/links";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { createSale } from "@/lib/sales/edit/save-sale";
import { checkOut } from "@/tests/support/paying";
import { makeGoods } from "@/tests/support/sale-console";
import { edited, makeSale, saleTerms } from "@/tests/support/sales";
import { buy, type TestShopper } from "@/tests/support/shoppers";
import { shop } from "./scene";

// What the tables' doors lead to.

export let props: Awaited<ReturnType<typeof makeProps>>;

export const makeDraft = async () =>
  edited(await createSale(saleTerms({ name: "Not yet told", status: "draft" }), "test"));

async function makeProps() {
  const [sale, draw, draft, goods, key] = await Promise.all([
    makeSale(shop, { name: "Open sale", stock: 1000 }),
    makeSale(shop, { name: "Open draw", mode: "draw", drawTime: Date.now() + 1_800_000 }),
    makeDraft(),
    makeGoods([100], "Plain teapot"),
    createApiKey("Back office till", "test"),
  ]);
  return { sale, draw, draft, goods, key };
}

export async function setProps() {
  props ??= await makeProps();
}

export async function holdOf(owner: TestShopper) {
  return (await buy(shop.url(), owner, props.sale)).order?.id as number;
}

/** Unpaid, and waiting for a transfer. */
export async function orderOf(owner: TestShopper) {
  return (await checkOut(shop.url(), { id: await holdOf(owner), shopper: owner }, "manual")).order.id;
}

export async function linkToken({ id }: TestShopper, kind: "reset" | "verify") {
  const user = await shopDb().user.findUniqueOrThrow({ where: { id } });
  return (await makeLink(shopDb(), user, kind, "mail")).split("/").at(-1) as string;
}

export function png(background: string) {
  return sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .png()
    .toBuffer();
}

export const storedOrder = (id: number) => () => saleDb().order.findUnique({ where: { id } });
export const storedHold = (id: number) => () => saleDb().reservation.findUnique({ where: { id } });
