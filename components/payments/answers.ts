import type { FormState } from "@/components/account/form-state";
import type { Messages } from "@/lib/i18n/messages";

/** Why a shop route did not do what the page asked. */
export type Refusal = { code: string; rule?: string; problems?: object };

/** What changing an order's address answers. `newTotal` comes with `totalChanges`. */
export type AddressAnswer = FormState & {
  refused?: keyof Messages["orders"]["addressRefused"];
  newTotal?: { postageMinor: number; totalMinor: number };
};
