"use client";

import type { ReactNode } from "react";
import { stillOffered } from "./counts";
import { useLiveSale } from "./live-sale";
import { type Priced, SalePrice } from "./sale-price";

/** The lowest price that can still be had among these items. */
export function LivePrice({ items }: { items: (Priced & { itemId: number })[] }): ReactNode {
  const sale = useLiveSale();
  return <SalePrice items={stillOffered(items, sale.items)} currency={sale.currency} />;
}
