import { LoaderCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Countdown } from "@/components/me/countdown";
import { useLiveSale } from "@/components/sale/live-sale";
import { Button } from "@/components/ui/button";
import type { StandingName } from "./standing/name";

const WAITING: StandingName[] = ["loading", "sending", "retrying", "checking", "joining", "drawing", "next"];

type Props = { name: StandingName; position?: number | null; onPress?: () => void };

/** Always the same element, and never `disabled`, so that the keyboard's focus stays on it from countdown to order. */
export function BuyButton({ name, position, onPress }: Props): ReactNode {
  const label = useTranslations("store.button")(name, { position: position ?? 0 });
  const { startTime } = useLiveSale();
  return (
    <Button
      size="lg"
      aria-disabled={!onPress}
      onClick={onPress}
      className="min-w-0 grow basis-36 touch-manipulation flex-wrap gap-y-0"
    >
      {WAITING.includes(name) && <LoaderCircle className="motion-safe:animate-spin" />}
      <span className="wrap-anywhere">{label}</span>
      {/* Hidden, or a screen reader would read the focused button out every second. */}
      {name === "coming" && (
        <span aria-hidden>
          <Countdown until={startTime} label={label} />
        </span>
      )}
    </Button>
  );
}
