import { type Page, readPage } from "@/lib/base/paging";
import { logTrouble } from "@/lib/platform/log";
import { shopDb } from "@/lib/platform/mysql/db";

const GOODS_PER_PAGE = 24;

export type GoodsSummary = { id: number; name: string; title: string; image: string; priceMinor: number };

export type GoodsDetail = GoodsSummary & { detail: string; variants: { id: number; label: string }[] };

const SUMMARY = { id: true, name: true, title: true, image: true, priceMinor: true } as const;

export function browseGoods(page: number): Promise<Page<GoodsSummary>> {
  return readPage(page, GOODS_PER_PAGE, (range) =>
    shopDb().goods.findMany({
      where: { archived: false },
      orderBy: { id: "desc" },
      select: SUMMARY,
      ...range,
    }),
  );
}

export function findPublicGoods(id: number): Promise<GoodsDetail | null> {
  return shopDb().goods.findFirst({
    where: { id, archived: false },
    select: {
      ...SUMMARY,
      detail: true,
      variants: { select: { id: true, label: true }, orderBy: { position: "asc" } },
    },
  });
}

/** The goods' long text, or none when it cannot be read: a sale must go on without the catalogue. */
export async function describeGoods(id: number): Promise<string> {
  try {
    return (await shopDb().goods.findUnique({ where: { id }, select: { detail: true } }))?.detail ?? "";
  } catch (error) {
    logTrouble("A listing is shown without its description", error);
    return "";
  }
}
