import type { ReactNode } from "react";
import { isCalledOff } from "@/lib/sales/called-off";
import { isPublic, type Listing, phaseAt, type Sale, toLiveItem } from "@/lib/sales/sale";
import { settings } from "@/lib/shop/settings";
import { LiveSaleProvider } from "./live-sale";

type Props = { sale: Sale; shown: Listing[]; overview?: boolean; children: ReactNode };

/** Hands the browser what shoppers may know of a sale. One that is not public shows as a draft, and is not polled. */
export async function SaleScope({ sale, shown, overview, children }: Props): Promise<ReactNode> {
  const { id, startTime, endTime, mode, drawTime, postageMode, postageMinor, perHousehold, revision } = sale;
  const beforeDraw = drawTime !== null && Date.now() < drawTime;
  const phase = isPublic(sale) ? phaseAt(sale, Date.now()) : "draft";
  const items = shown.flatMap((listing) => listing.items.map((item) => toLiveItem(item, phase)));
  const { currency } = await settings();
  return (
    <LiveSaleProvider
      key={id}
      overview={overview}
      rendered={{
        id,
        startTime,
        endTime,
        mode,
        drawTime,
        beforeDraw,
        drawing: false,
        calledOff: isCalledOff(sale),
        askedAt: 0,
        perHousehold,
        postageMode,
        postageMinor,
        revision,
        phase,
        items,
        currency,
      }}
    >
      {children}
    </LiveSaleProvider>
  );
}
