import type { Address } from "@/lib/base/address";
import { type Holder, reviseOwnAccount } from "./sessions/sessions";

/** An `avatar` that is left out stays as it is. */
export async function saveProfile(
  holder: Holder,
  { nickname, avatar }: { nickname: string; avatar?: string | null },
): Promise<void> {
  await reviseOwnAccount(holder, (tx) =>
    tx.user.updateMany({ where: { id: holder.id }, data: { nickname, avatar } }),
  );
}

export async function saveAddress(holder: Holder, address: Address): Promise<void> {
  const userId = holder.id;
  // An upsert cannot race here, under the account's lock.
  await reviseOwnAccount(holder, (tx) =>
    tx.address.upsert({ where: { userId }, create: { ...address, userId }, update: address }),
  );
}
