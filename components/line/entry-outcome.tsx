import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { LinePlace, EntryOutcome as Outcome } from "@/lib/base/line-wire";

const TONES: Partial<Record<Outcome, "success" | "info">> = {
  won: "success",
  wonPaused: "success",
  bought: "success",
  entered: "info",
  drawing: "info",
  reserve: "info",
  waiting: "info",
};

/** What became of an entry, and the way to what it won. Needs the `line` messages. */
export function EntryOutcome({ place }: { place: LinePlace }): ReactNode {
  const t = useTranslations("line");
  const { outcome, position, drawResult, offer } = place;
  const values = { position: position ?? 0, drawn: String(drawResult === "won") };
  return (
    <Notice tone={TONES[outcome] ?? "neutral"}>
      <p className="font-semibold">{t(`outcome.${outcome}.title`, values)}</p>
      <p>{t(`outcome.${outcome}.text`)}</p>
      {offer && (outcome === "won" || outcome === "bought") && (
        // A reservation's link leads to its checkout, or to its order once it has one.
        <ButtonLink
          href={`/orders/${offer.orderId}`}
          variant={outcome === "won" ? "primary" : "secondary"}
          className="mt-3"
        >
          {t(outcome === "won" ? "entries.checkOut" : "entries.order")}
        </ButtonLink>
      )}
    </Notice>
  );
}
