import type { FormState } from "@/components/account/form-state";
import type { Messages } from "@/lib/i18n/messages";

export type OrderRefusal = keyof Messages["payments"]["refused"];

/** What an action on the order page answers. `url` is where the shopper goes on to pay. */
export type OrderAnswer = { refused?: OrderRefusal; url?: string };

export type AddressAnswer = FormState & { refused?: OrderRefusal };
