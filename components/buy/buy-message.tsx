import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Line } from "@/components/line/use-line";
import { useMe } from "@/components/me/me-provider";
import { useLiveSale } from "@/components/sale/live-sale";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { isLive, MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import type { ButtonState } from "./button-state";
import type { Purchase } from "./use-purchase";

type Props = {
  purchase: Purchase;
  line: Line;
  state: ButtonState;
  /** The shopper's cancelled and expired orders of this listing. */
  releasedHolds: number;
  /** Each admission rule's refusal, by its kind. */
  ruleRefusals: Record<string, string>;
  offersPickup: boolean;
  onAskAddress: () => void;
};

/** The result of the last press, or else why the button is as it is. */
export function BuyMessage({
  purchase,
  line,
  state,
  releasedHolds,
  ruleRefusals,
  offersPickup,
  onAskAddress,
}: Props): ReactNode {
  const t = useTranslations("store");
  const locale = useLocale();
  const { me } = useMe();
  const isFairStart = useLiveSale().mode === "fairStart";
  const answer = purchase.step === "answered" ? purchase.answer : line.refusal;
  const bound = { limit: MAX_RELEASED_HOLDS };
  const say = (tone: "success" | "warning" | "info", text: ReactNode): ReactNode => (
    <Notice role="none" tone={tone} className="max-md:mb-3 md:mt-3">
      {text}
    </Notice>
  );
  const sayOfAccount = (text: string): ReactNode =>
    say(
      "warning",
      <>
        {text}{" "}
        <Link href="/account" className="font-semibold underline">
          {t("message.checkAccount")}
        </Link>
      </>,
    );
  const sayRule = (kind: string | undefined): ReactNode =>
    sayOfAccount(ruleRefusals[kind ?? ""] ?? t("refusal.NOT_ELIGIBLE"));

  if (answer?.code === "OK") {
    const { status, orderId } = me?.orders.find((order) => order.id === answer.order.id) ?? answer.order;
    if (isLive(status) && orderId !== undefined) return null;
    return isLive(status)
      ? say("success", <strong>{t("message.won")}</strong>)
      : say("warning", t("message.released"));
  }
  if (line.offered)
    return say("success", <strong>{t(isFairStart ? "message.won" : "message.offered")}</strong>);
  if (answer?.code === "HOUSEHOLD_LIMIT" || answer?.code === "ADDRESS_REQUIRED")
    return say(
      "warning",
      <>
        {t(`refusal.${answer.code}`)}{" "}
        <button type="button" onClick={onAskAddress} className="cursor-pointer font-semibold underline">
          {t("address.check")}
        </button>
      </>,
    );
  if (answer?.code === "DRAW_ONLY" && isFairStart) return say("info", t("message.stillOpen"));
  if (answer?.code === "NOT_ELIGIBLE") return sayRule(answer.rule);
  if (answer) return say("warning", t(`refusal.${answer.code}`, bound));
  const wantsOne = state !== "ended" && state !== "viewOrder" && state !== "checkOut";
  if (state === "outOfHolds") return say("warning", t("refusal.TOO_MANY_HOLDS", bound));
  if (state === "removed") return say("warning", t("refusal.ENTRY_REMOVED"));
  if (state === "entered" && isFairStart) return say("info", t("message.sameChance"));
  if (state === "inLine" && line.places.some(({ notDrawn }) => notDrawn))
    return say("info", t("message.notDrawn"));
  if (state === "retrying" || state === "allHeld" || state === "paused" || state === "joinLate")
    return say("info", t(`message.${state}`));
  if (state === "unconfirmed" || state === "blocked") return say("warning", t(`message.${state}`));
  if (me?.user && me.failedRule && wantsOne) return sayRule(me.failedRule);
  if (wantsOne && me?.postage?.priceMinor === null) {
    const country = new Intl.DisplayNames(locale, { type: "region" }).of(me.postage.country) ?? "";
    return sayOfAccount(t(offersPickup ? "message.pickupOnly" : "message.notShipped", { country }));
  }
  if (state === "address") return say("info", t("refusal.ADDRESS_REQUIRED"));
  if (wantsOne && releasedHolds === MAX_RELEASED_HOLDS - 1) return say("info", t("message.lastHold", bound));
  return state === "soldOut" ? say("info", t("message.nothingHeld")) : null;
}
