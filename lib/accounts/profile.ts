import type { Address } from "@/lib/base/address";
import { reviseAccount } from "./sessions/sessions";

/** An `avatar` that is left out stays as it is. */
export async function saveProfile(
  userId: number,
  { nickname, avatar }: { nickname: string; avatar?: string | null },
): Promise<void> {
  await reviseAccount(userId, (tx) =>
    tx.user.updateMany({ where: { id: userId }, data: { nickname, avatar } }),
  );
}

export async function saveAddress(userId: number, address: Address): Promise<void> {
  // An upsert cannot race here, under the account's lock.
  await reviseAccount(userId, (tx) =>
    tx.address.upsert({ where: { userId }, create: { ...address, userId }, update: address }),
  );
}
