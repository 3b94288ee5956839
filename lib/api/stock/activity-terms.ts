import type { z } from "zod";
import { groupBy } from "@/lib/base/group-by";
import { statusWhenEnabled } from "@/lib/sales/edit/sale-status";
import type { ListingTerms, SaleTerms } from "@/lib/sales/edit/sale-terms";
import { DEFAULT_PAY_WINDOW_SECONDS, fairStartMs, type ListedSale, type SaleMode } from "@/lib/sales/sale";
import type { saveInput } from "./schemas";

type Activity = z.output<typeof saveInput>;

/** Variants of one listing share its limit, and these two items of one were given different quotas. */
export type QuotaClash = { itemIds: [number, number] };

/** An item that the sale has keeps its listing, variant and label. A new one is a listing of its own. */
function listingsOf(itemLine: Activity["itemLine"], current?: ListedSale): ListingTerms[] | QuotaClash {
  const stored = new Map(
    current?.listings.flatMap((listing) => listing.items.map((item) => [item.itemId, { listing, item }])),
  );
  const listings: ListingTerms[] = [];
  for (const given of groupBy(itemLine, (item) => stored.get(item.itemId)?.listing ?? item).values()) {
    const first = given[0] as Activity["itemLine"][number];
    const other = given.find(({ itemId, quota }) => itemId !== first.itemId && quota !== first.quota);
    if (other) return { itemIds: [first.itemId, other.itemId] };
    const listing = stored.get(first.itemId)?.listing;
    listings.push({
      id: listing?.id,
      goodsId: listing?.goodsId ?? null,
      limitPerBuyer: first.quota,
      items: given.map((item) => ({
        itemId: item.itemId,
        variantId: stored.get(item.itemId)?.item.variantId ?? null,
        label: stored.get(item.itemId)?.item.label ?? "",
        title: item.itemTitle,
        subtitle: item.subTitle ?? "",
        image: item.itemImage ?? "",
        listPriceMinor: item.itemPrice,
        priceMinor: item.activityPrice,
        stockListed: item.stock,
      })),
    });
  }
  return listings;
}

/** A fair start's follows the start. */
function drawTimeOf(activity: Activity, mode: SaleMode, current?: ListedSale): number | null {
  const { startTime, drawTime, fairStartSeconds } = activity;
  if (mode !== "fairStart") return drawTime ?? (current?.mode === mode ? current.drawTime : null);
  if (fairStartSeconds !== undefined) return startTime + fairStartSeconds * 1000;
  return drawTime ?? startTime + fairStartMs(current);
}

/** The sale that an activity describes. What an update leaves out stays as it is in `current`. */
export function termsOf(activity: Activity): SaleTerms;
export function termsOf(activity: Activity, current: ListedSale): SaleTerms | QuotaClash;
export function termsOf(activity: Activity, current?: ListedSale): SaleTerms | QuotaClash {
  const listings = listingsOf(activity.itemLine, current);
  if (!Array.isArray(listings)) return listings;
  const mode = activity.mode ?? current?.mode ?? "race";
  return {
    name: activity.activityName,
    startTime: activity.startTime,
    endTime: activity.endTime,
    status: current
      ? statusWhenEnabled(current.status, activity.enabled ?? current.status === "published")
      : "draft",
    storefront: activity.storefront ?? current?.storefront ?? false,
    mode,
    drawTime: drawTimeOf(activity, mode, current),
    perHousehold: activity.perHousehold ?? current?.perHousehold ?? false,
    payWindowSeconds:
      activity.payWindowSeconds ?? current?.payWindowSeconds ?? DEFAULT_PAY_WINDOW_SECONDS[mode],
    transferWindowSeconds: current?.transferWindowSeconds ?? null,
    postageMode: activity.postageMinor === undefined ? (current?.postageMode ?? "flat") : "flat",
    postageMinor: activity.postageMinor ?? current?.postageMinor ?? 0,
    rules: activity.activityRuleConfigs?.map((rule) => ({ kind: rule.configKey, value: rule.configValue })),
    listings,
  };
}
