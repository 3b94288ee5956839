import { useState } from "react";
import type { Refusal } from "@/components/payments/answers";
import { useRefusal } from "@/components/payments/use-refusal";
import { callShop } from "@/components/shell/call-shop";
import type { AccountAddressAnswer } from "@/lib/base/wire";
import type { CheckoutView } from "@/lib/payments/views/checkout-view";

type HomeAddress = {
  /** A pickup must show the address's fields, and save them before it is ordered. */
  isAsked: boolean;
  saving: boolean;
  refusal: Refusal | undefined;
  /** Says whether it was saved. */
  save: (address: object) => Promise<boolean>;
  dismiss: () => void;
};

/** Under a limit per household a pickup counts by the account's address, which may be missing or need its flat. */
export function useHomeAddress(
  { sale, shopper }: CheckoutView,
  checkoutRefusal: Refusal | undefined,
): HomeAddress {
  const [wasNeeded, setWasNeeded] = useState(false);
  const [saving, setSaving] = useState(false);
  const [refusal, setRefusal] = useRefusal();
  if (!wasNeeded && (!shopper.address || checkoutRefusal?.code === "HOUSEHOLD_LIMIT")) setWasNeeded(true);

  async function save(address: object): Promise<boolean> {
    setSaving(true);
    const { answer } = await callShop<AccountAddressAnswer>("/api/account/address", { address });
    setSaving(false);
    setRefusal(answer.code === "OK" ? undefined : answer);
    return answer.code === "OK";
  }

  return {
    isAsked: sale.perHousehold && wasNeeded,
    saving,
    refusal,
    save,
    dismiss: () => setRefusal(undefined),
  };
}
