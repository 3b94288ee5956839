import { shopDb } from "@/lib/platform/mysql/db";
import { toSaleForm } from "@/lib/sales/edit/form/opened-form";
import { type Answer, newListing, newSaleForm, type SaleForm } from "@/lib/sales/edit/form/sale-form";
import { goodsOfListings } from "@/lib/sales/read/listable-goods";
import { readRules, readSale } from "@/lib/sales/sale-store";
import { settings } from "@/lib/shop/settings";
import { callAction, formOf } from "./actions";
import { seenBy } from "./sales";

type Result = Answer & { saleId: number; saleIds: number[] };

/** Fixed times, because the present moment may lie in an hour that the shop's zone repeats. */
export const NOW_ON = { start: "2020-01-15T12:00", end: "2099-01-15T12:00" };

/** Goods with one variant for each stock. */
export function makeGoods(stocks: number[], name = "Teapot") {
  const variants = stocks.map((stock, position) => ({ label: `Size ${position}`, sku: "", stock, position }));
  return shopDb().goods.create({
    data: {
      name,
      title: "Glazed",
      image: "",
      detail: "",
      priceMinor: 4900,
      createdAt: new Date(),
      variants: { create: variants },
    },
    include: { variants: true },
  });
}

/** A new sale's form, with the goods picked and a price and stock typed. */
export async function filledForm(goodsId: number, stock: number, fields: Partial<SaleForm> = {}) {
  const listing = newListing((await goodsOfListings([{ goodsId }])).get(goodsId));
  for (const item of listing.items) Object.assign(item, { price: "19,90", stock: String(stock) });
  const form = newSaleForm(await settings({ fresh: true }), Date.now());
  return { ...form, ...NOW_ON, name: "Tea time", listings: [listing], ...fields };
}

/** The form as the edit page opens it. */
export async function openedForm(saleId: number) {
  const sale = await readSale(saleId);
  return toSaleForm(
    sale,
    await readRules(saleId),
    await goodsOfListings(sale.listings),
    await settings({ fresh: true }),
  );
}

/** The console's actions on sales, called over HTTP on one instance. */
export function saleConsole(shop: { urls: string[] }, { cookie }: { cookie: string }, instance = 0) {
  const call = async (name: string, sent: unknown) =>
    (await callAction<Result>(shop.urls[instance], "admin/sales/actions.ts", name, [sent], { cookie })).value;
  const save = (form: SaleForm & { formKey?: string; confirmed?: boolean }) =>
    call("saveSaleAction", formOf({ sale: JSON.stringify(form) }));
  const status = (saleId: number, change: string, confirmed = false) =>
    call("changeStatusAction", { saleId, change, confirmed });
  return {
    save,
    status,
    stock: (sent: object) => call("changeStockAction", { reason: "Recount", ...sent }),
    duplicate: (sent: object) => call("duplicateSaleAction", sent),
    /** Saves and publishes, and waits until every instance has the sale. */
    async publish(form: SaleForm) {
      const { saleId, problems } = await save(form);
      if (problems) throw new Error(`The form was refused: ${JSON.stringify(problems)}`);
      await status(saleId, "enable", true);
      const sale = await readSale(saleId);
      await seenBy(shop, sale);
      return { ...sale, saleId, itemId: sale.listings[0].items[0].itemId };
    },
  };
}
