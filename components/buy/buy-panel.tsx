"use client";

import { useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { LineCard } from "@/components/line/line-card";
import { useLine } from "@/components/line/use-line";
import { useMe } from "@/components/me/me-provider";
import { sumCounts, supplyOf } from "@/components/sale/counts";
import { useLiveSale } from "@/components/sale/live-sale";
import { type Priced, SalePrice } from "@/components/sale/sale-price";
import { StockBar } from "@/components/sale/stock-bar";
import { Button, ButtonLink } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import type { WaysIn } from "@/lib/base/login-wire";
import { orderTotalMinor } from "@/lib/base/money";
import type { BuyAnswer, JoinAnswer, ReservationSummary } from "@/lib/base/wire";
import { hasDraw } from "@/lib/sales/sale";
import { isLive, MAX_RELEASED_HOLDS, RELEASED_STATUSES } from "@/lib/stock/reservation";
import { type ButtonState, buttonState } from "./button-state";
import { BuyButton } from "./buy-button";
import { BuyMessage } from "./buy-message";
import { BuyTotal } from "./buy-total";
import { HeldOrders } from "./held-orders";
import { ItemPicker } from "./item-picker";
import { awaitsCheckout, OpenHolds } from "./open-holds";
import { pressBuy } from "./press-buy";
import { useAddress } from "./use-address";
import { useChoice } from "./use-choice";
import { useLogin } from "./use-login";
import { usePurchase } from "./use-purchase";

/** The longest list of quantities. Under a higher limit, a shopper orders again. */
const MAX_QUANTITY_OFFERED = 100;

type Props = {
  listing: { id: number; limitPerBuyer: number; items: (Priced & { itemId: number; label: string })[] };
  ruleRefusals: Record<string, string>;
  offersPickup: boolean;
  /** The sale has other listings. */
  hasMore: boolean;
  ways: WaysIn;
};

/** Those of the whole sale, oldest first. One that was just won counts before the me route has it. */
function liveReservations(
  known: ReservationSummary[],
  won: ReservationSummary | undefined,
): ReservationSummary[] {
  const all = won && !known.some((order) => order.id === won.id) ? [...known, won] : known;
  return all.filter((order) => isLive(order.status)).sort((a, b) => a.id - b.id);
}

export function BuyPanel({ listing, ruleRefusals, offersPickup, hasMore, ways }: Props): ReactNode {
  const t = useTranslations("store");
  const locale = useLocale();
  const router = useRouter();
  const sale = useLiveSale();
  const { me } = useMe();
  const itemIds = listing.items.map(({ itemId }) => itemId);
  const { purchase, buy, resume, dismiss: dismissPurchase } = usePurchase(listing.id);
  const line = useLine(itemIds);
  const [choice, setChoice] = useChoice(listing.id);
  const picker = useRef<HTMLFieldSetElement>(null);
  const bar = useRef<HTMLDivElement>(null);
  const afterDialog = (): void => {
    line.dismiss();
    // Not the button, where an Enter that was meant for the dialog would buy.
    bar.current?.focus({ preventScroll: true });
  };
  const login = useLogin(ways, afterDialog);
  const address = useAddress(afterDialog);

  const answer = purchase.step === "answered" ? purchase.answer : undefined;
  const won = answer?.code === "OK" ? answer.order : undefined;
  const inSale = liveReservations(me?.orders ?? [], won);
  const orders = inSale.filter(({ itemId }) => itemIds.includes(itemId));
  const allowance =
    listing.limitPerBuyer -
    orders.reduce((units, order) => units + order.quantity - (order.refundedQuantity ?? 0), 0);
  const releasedHolds = (me?.orders ?? []).filter(
    ({ itemId, status }) => itemIds.includes(itemId) && RELEASED_STATUSES.includes(status),
  ).length;
  const justWon = orders.some((order) => order.id === won?.id);

  const item = listing.items.find(({ itemId }) => itemId === choice.itemId || listing.items.length === 1);
  const shown = item ? [item] : listing.items;
  const shownIds = shown.map(({ itemId }) => itemId);
  const supply = supplyOf(sumCounts(sale.items, shownIds));
  const maxQuantity = Math.max(1, Math.min(allowance, MAX_QUANTITY_OFFERED));
  const quantity = Math.min(choice.quantity, maxQuantity);
  const totalMinor = item && orderTotalMinor(item.priceMinor, quantity, sale.postageMinor);

  const byLine = sale.mode === "draw" || sale.beforeDraw || (sale.drawing && orders.length === 0);
  const state = buttonState({
    phase: sale.phase,
    mode: sale.mode,
    supply,
    step: purchase.step,
    user: login.isLoading || address.isLoading ? undefined : me?.user,
    // Also under the limit: someone who keeps clicking must not order twice by accident.
    isServed: justWon || line.offered || (orders.length > 0 && (allowance <= 0 || sale.mode === "draw")),
    hasOpenHold: orders.some(awaitsCheckout),
    isOutOfHolds: releasedHolds >= MAX_RELEASED_HOLDS,
    hasChosen: item !== undefined,
    beforeDraw: sale.beforeDraw,
    byLine,
    needsAddress: address.isMissing,
    isRemoved: line.removed,
    waits: line.places.some(
      ({ itemId, status }) => status === "waiting" && (hasDraw(sale) || shownIds.includes(itemId)),
    ),
    joining: line.pending,
  });
  const dismiss = (): void => {
    dismissPurchase();
    line.dismiss();
  };
  const wish = item && { saleId: sale.id, itemId: item.itemId, quantity, totalMinor };
  const toPicker = (): void => picker.current?.querySelector("input")?.focus({ focusVisible: true });
  const join = (): void => {
    dismissPurchase();
    if (!me?.user) login.logIn();
    else if (address.isMissing) address.ask();
    else if (wish) void line.join(wish);
    else toPicker();
  };
  const actions: Partial<Record<ButtonState, () => void>> = {
    buy: () => {
      if (!wish) return;
      const enter = (): Promise<JoinAnswer | undefined> => {
        dismissPurchase();
        return line.join(wish);
      };
      const buyOutright = (): Promise<BuyAnswer | undefined> => {
        line.dismiss();
        return buy(wish);
      };
      void (sale.mode === "fairStart" ? pressBuy({ enter, buy: buyOutright }, byLine) : buyOutright());
    },
    address: address.ask,
    unconfirmed: resume,
    choose: toPicker,
    login: login.logIn,
    loginToEnter: login.logIn,
    enter: join,
    joinLate: join,
    checkOut: () => router.push(`/${locale}/checkout/${sale.id}`),
    viewOrder: () => router.push(`/${locale}/orders/${orders.at(-1)?.orderId ?? ""}`),
  };

  // "Sold out" or "paused" must not stay beside a button that works again.
  const isOpen = sale.phase === "live" && supply === "available";
  const dismissRefusal = useEffectEvent(() => won || dismissPurchase());
  useEffect(() => {
    if (isOpen) dismissRefusal();
  }, [isOpen]);

  const isServed = state === "checkOut" || state === "viewOrder";
  const canWait = (state === "allHeld" || state === "soldOut") && !line.removed;
  const choose = (change: Partial<typeof choice>): void => {
    setChoice({ ...choice, ...change });
    dismiss();
  };

  return (
    <div className="space-y-5">
      <div className="space-y-3 text-4xl">
        <SalePrice items={shown} currency={sale.currency} />
        <StockBar itemIds={shownIds} className="text-sm" />
      </div>
      <fieldset
        disabled={"attempt" in purchase}
        className="flex min-w-0 flex-wrap gap-x-8 gap-y-4 empty:hidden"
      >
        {listing.items.length > 1 && (
          <ItemPicker
            ref={picker}
            items={listing.items}
            chosenId={item?.itemId}
            onChoose={(itemId) => choose({ itemId })}
          />
        )}
        {listing.limitPerBuyer > 1 && sale.phase !== "ended" && (
          <Select
            label={t("quantity")}
            value={quantity}
            onChange={(event) => choose({ quantity: Number(event.target.value) })}
            className="w-24"
          >
            {Array.from({ length: maxQuantity }, (_, index) => index + 1).map((count) => (
              <option key={count}>{count}</option>
            ))}
          </Select>
        )}
      </fieldset>
      {/* The message opens above a phone's bottom bar, and otherwise below, so that the button stays put. */}
      <div
        ref={bar}
        tabIndex={-1}
        data-buy-bar
        className="outline-none inset-x-0 bottom-0 z-10 flex flex-col md:flex-col-reverse max-md:fixed max-md:mb-0 max-md:border-t max-md:bg-surface max-md:px-4 max-md:py-3 max-md:shadow-raised"
      >
        <div role="status">
          <BuyMessage
            purchase={purchase}
            line={line}
            state={state}
            releasedHolds={releasedHolds}
            ruleRefusals={ruleRefusals}
            offersPickup={offersPickup}
            onAskAddress={address.ask}
          />
        </div>
        <div className="flex items-center gap-5">
          {/* Beside the button, not on it: whoever is still tapping Buy has not asked to wait. */}
          {canWait && (
            <Button size="lg" aria-disabled={line.pending} onClick={join}>
              {t("line.join")}
            </Button>
          )}
          {item && !canWait && !isServed && state !== "ended" && (
            <BuyTotal goodsMinor={item.priceMinor * quantity} joinsOthers={inSale.some(awaitsCheckout)} />
          )}
          <BuyButton state={state} onPress={actions[state]} />
        </div>
      </div>
      {login.dialog}
      {address.dialog}
      <OpenHolds saleId={sale.id} reservations={inSale} />
      <HeldOrders reservations={orders} />
      <LineCard line={line} items={listing.items} releasedHolds={releasedHolds} />
      {/* Away from the buy button, where a finger may still be tapping. */}
      <div className="flex flex-wrap gap-3 empty:hidden">
        {(justWon || line.offered) && sale.mode !== "draw" && allowance > 0 && isOpen && (
          <Button
            variant="secondary"
            onClick={() => {
              dismiss();
              line.dismissOffer();
            }}
          >
            {t("buyMore")}
          </Button>
        )}
        {state === "checkOut" && hasMore && sale.phase === "live" && (
          <ButtonLink variant="secondary" href={`/sales/${sale.id}`}>
            {t("keepShopping")}
          </ButtonLink>
        )}
      </div>
    </div>
  );
}
