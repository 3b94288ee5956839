import type { MyHold } from "@/lib/orders/my-holds";
import type { Sale } from "@/lib/sales/sale";

// The checkout and order pages are shells that everybody shares. A view is the JSON that fills one in.

/** What either page may have to show in place of its own. */
export type OtherView =
  /** What became of a hold, or with none, that the shopper has had nothing in this sale. */
  | { show: "endedHold"; saleId: number; hold?: MyHold }
  /** `path` is another page's, without the language. */
  | { show: "elsewhere"; path: string };

export type PayWindows = Pick<Sale, "payWindowSeconds" | "transferWindowSeconds">;
