import { normalizeEmail } from "@/lib/base/email";
import { type Page, readPage } from "@/lib/base/paging";
import { shopDb } from "@/lib/platform/mysql/db";
import { containing } from "@/lib/platform/mysql/like";
import { recordShopEvent } from "@/lib/shop/shop-log";
import { reviseAccount } from "./sessions/sessions";
import type { Shopper } from "./shopper";

const SHOPPERS_PER_PAGE = 25;
const FILTERS = { all: {}, blocked: { blocked: true }, admins: { role: "admin" } } as const;

export type ShopperRow = Pick<Shopper, "id" | "email" | "nickname" | "role" | "blocked"> & {
  registeredAt: Date;
  lastLoginAt: Date | null;
};

/** Newest first. `words` are looked for in the email and the nickname. */
export function searchShoppers(
  words: string,
  filter: keyof typeof FILTERS,
  page: number,
): Promise<Page<ShopperRow>> {
  const matches = words
    ? { OR: [{ email: containing(normalizeEmail(words)) }, { nickname: containing(words) }] }
    : {};
  return readPage(page, SHOPPERS_PER_PAGE, (range) =>
    shopDb().user.findMany({
      where: { ...FILTERS[filter], ...matches },
      select: {
        id: true,
        email: true,
        nickname: true,
        role: true,
        blocked: true,
        registeredAt: true,
        lastLoginAt: true,
      },
      orderBy: { id: "desc" },
      ...range,
    }),
  );
}

/** In force on every process when it returns. An admin who blocked themself could not undo it. */
export async function setBlocked(
  id: number,
  blocked: boolean,
  admin: Pick<Shopper, "id" | "email">,
): Promise<"self" | undefined> {
  if (id === admin.id) return "self";
  await reviseAccount(id, async (tx) => {
    const { count } = await tx.user.updateMany({ where: { id, blocked: !blocked }, data: { blocked } });
    if (count === 0) return;
    const { email } = await tx.user.findUniqueOrThrow({ where: { id }, select: { email: true } });
    const action = blocked ? "shopper.block" : "shopper.unblock";
    await recordShopEvent(tx, { actor: admin.email, action, subject: email });
  });
  return undefined;
}
