import { goodsMatching } from "@/lib/catalog/goods-store";
import type { Prisma } from "@/lib/platform/generated/client";
import { shopDb } from "@/lib/platform/mysql/db";
import { claimedUnits } from "@/lib/sales/catalog-claims";

const SEARCH_RESULTS = 6;

export type ListableGoods = {
  id: number;
  name: string;
  title: string;
  image: string;
  priceMinor: number;
  archived: boolean;
  /** `free` is the units that no sale has claimed; null is unlimited. */
  variants: { id: number; label: string; free: number | null }[];
};

export type GoodsSearch = { goods: ListableGoods[]; hasMore: boolean };

async function readGoods(where: Prisma.GoodsWhereInput, take: number): Promise<ListableGoods[]> {
  const rows = await shopDb().goods.findMany({
    where,
    take,
    orderBy: { id: "desc" },
    omit: { detail: true, createdAt: true, formKey: true },
    include: { variants: { orderBy: { position: "asc" } } },
  });
  const claimed = await claimedUnits(rows.flatMap(({ variants }) => variants.map(({ id }) => id)));
  return rows.map((goods) => ({
    ...goods,
    variants: goods.variants.map(({ id, label, stock }) => ({
      id,
      label,
      free: stock < 0 ? null : Math.max(0, stock - (claimed.get(id) ?? 0)),
    })),
  }));
}

/** The goods of these listings by id, archived ones too. */
export async function goodsOfListings(
  listings: { goodsId: number | null }[],
): Promise<Map<number | null, ListableGoods>> {
  const ids = listings.flatMap(({ goodsId }) => goodsId ?? []);
  const found = await readGoods({ id: { in: ids } }, ids.length);
  return new Map(found.map((goods) => [goods.id, goods]));
}

/** The newest goods whose name, title or SKU holds the text. */
export async function searchListableGoods(text: string): Promise<GoodsSearch> {
  const found = await readGoods({ archived: false, ...goodsMatching(text) }, SEARCH_RESULTS + 1);
  return { goods: found.slice(0, SEARCH_RESULTS), hasMore: found.length > SEARCH_RESULTS };
}
