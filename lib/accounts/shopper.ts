import type { Address } from "@/lib/base/address";
import { shopDb } from "@/lib/platform/mysql/db";

/** All that a purchase needs to know of an account. Redis keeps a copy beside the account's sessions. */
export type Shopper = {
  id: number;
  email: string;
  nickname: string;
  avatar: string | null;
  role: "shopper" | "admin";
  locale: string;
  registeredAt: number;
  blocked: boolean;
  emailVerified: boolean;
  address: Address | null;
  sessionEpoch: number;
  revision: number;
};

/** From MySQL. Unknown ids are left out. */
export async function loadShoppers(ids: number[]): Promise<Shopper[]> {
  const users = await shopDb().user.findMany({
    where: { id: { in: ids } },
    omit: { passwordHash: true, lastLoginAt: true, loginCount: true, revisedAt: true },
    include: { address: { omit: { userId: true } } },
  });
  return users.map((user) => ({ ...user, registeredAt: user.registeredAt.getTime() }));
}
