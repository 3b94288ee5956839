import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { Notice } from "@/components/ui/notice";
import type { DrawAnswer } from "@/lib/base/line-wire";
import { type Verdict, verifyDraw } from "./verify-draw";

const TONES = {
  checking: "info",
  unsupported: "info",
  verified: "success",
  wrongSecret: "danger",
  wrongOrder: "danger",
} as const;

/** Checks a finished draw in this browser, and says what it found. */
export function DrawVerdict({ draw }: { draw: DrawAnswer }): ReactNode {
  const t = useTranslations("line.verdict");
  const [verdict, setVerdict] = useState<Verdict | "checking" | "unsupported">("checking");
  const [checked, setChecked] = useState(0);
  useEffect(() => {
    // Browsers keep their cryptography from plain-http origins other than localhost.
    if (crypto.subtle) void verifyDraw(draw, setChecked).then(setVerdict);
    else setVerdict("unsupported");
  }, [draw]);
  const count = draw.items.reduce((sum, { tickets }) => sum + tickets.length, 0);
  return (
    <Notice tone={TONES[verdict]}>
      <p className="font-semibold">{t(`${verdict}.title`)}</p>
      <p>{t(`${verdict}.text`, { count })}</p>
      {verdict === "checking" && (
        <progress aria-hidden max={count} value={checked} className="mt-2 w-full accent-info" />
      )}
    </Notice>
  );
}
