import { LoaderCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Countdown } from "@/components/me/countdown";
import { useLiveSale } from "@/components/sale/live-sale";
import { Button } from "@/components/ui/button";
import type { ButtonState } from "./button-state";

const WAITING: ButtonState[] = ["loading", "sending", "retrying", "joining"];

/** Always the same element, and never `disabled`, so that the keyboard's focus stays on it from countdown to order. */
export function BuyButton({ state, onPress }: { state: ButtonState; onPress?: () => void }): ReactNode {
  const t = useTranslations("store.button");
  const { startTime } = useLiveSale();
  return (
    <Button size="lg" aria-disabled={!onPress} onClick={onPress} className="flex-1 touch-manipulation">
      {WAITING.includes(state) && <LoaderCircle className="motion-safe:animate-spin" />}
      {t(state)}
      {/* Hidden, or a screen reader would read the focused button out every second. */}
      {state === "coming" && (
        <span aria-hidden>
          <Countdown until={startTime} label={t(state)} />
        </span>
      )}
    </Button>
  );
}
