import { dropSessions } from "@/lib/accounts/sessions/sessions";
import { saleDb, shopDb, transact } from "@/lib/platform/mysql/db";
import { createSale, updateSale } from "@/lib/sales/edit/save-sale";
import { cancelHolds } from "@/lib/stock/release";
import { LIVE_STATUSES } from "@/lib/stock/reservation";

// The sale of a rehearsal, and what is cleared away after it.

const ACTOR = "rehearsal";
const ITEM_ID = 1;
/** Longer than a rehearsal may take. The sale and the holds of one that is killed end by themselves. */
const LASTS_SECONDS = 15 * 60;
const SHOPPERS_PER_DELETE = 2000;

export async function openRehearsalSale(units: number): Promise<{ saleId: number; itemId: number }> {
  const item = {
    itemId: ITEM_ID,
    variantId: null,
    title: "Rehearsal 演练",
    subtitle: "",
    label: "",
    image: "",
  };
  const result = await createSale(
    {
      name: item.title,
      startTime: Date.now(),
      endTime: Date.now() + LASTS_SECONDS * 1000,
      status: "published",
      storefront: true,
      mode: "race",
      drawTime: null,
      payWindowSeconds: LASTS_SECONDS,
      transferWindowSeconds: null,
      postageMode: "flat",
      postageMinor: 0,
      listings: [
        {
          goodsId: null,
          limitPerBuyer: 1,
          items: [{ ...item, listPriceMinor: 2000, priceMinor: 1000, stockListed: units }],
        },
      ],
    },
    ACTOR,
  );
  if (result.problem) throw new Error(`The rehearsal's sale was refused: ${result.problem.code}`);
  return { saleId: result.sale.id, itemId: ITEM_ID };
}

export async function unitsSold(saleId: number): Promise<number> {
  const where = { saleId, status: { in: LIVE_STATUSES } };
  return (await saleDb().reservation.aggregate({ where, _sum: { quantity: true } }))._sum.quantity ?? 0;
}

async function removeShoppers(emails: string[], keptIds: Set<number>): Promise<void> {
  const users = await shopDb().user.findMany({ where: { email: { in: emails } }, select: { id: true } });
  await Promise.all(users.map(({ id }) => dropSessions(id)));
  const ids = users.map(({ id }) => id).filter((id) => !keptIds.has(id));
  await transact(shopDb(), async (tx) => {
    await tx.address.deleteMany({ where: { userId: { in: ids } } });
    await tx.user.deleteMany({ where: { id: { in: ids } } });
  });
}

/** Ends and hides the sale, releases its reservations, and logs its shoppers out. Only those whom one names are kept. */
export async function clearRehearsal(saleId: number, emails: string[]): Promise<void> {
  await updateSale(saleId, (sale) => ({ ...sale, storefront: false, endTime: Date.now() }), ACTOR);
  const held = await saleDb().reservation.findMany({ where: { saleId }, select: { id: true, userId: true } });
  await cancelHolds(
    held.map(({ id }) => id),
    "system",
  );
  const buyerIds = new Set(held.map(({ userId }) => userId));
  for (let from = 0; from < emails.length; from += SHOPPERS_PER_DELETE)
    await removeShoppers(emails.slice(from, from + SHOPPERS_PER_DELETE), buyerIds);
}
