import type { ReactNode } from "react";
import { TONES, type Tone } from "./tone";
import { wrapText } from "./wrap-text";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={`wrap-anywhere inline-flex w-max max-w-full shrink-0 items-center gap-1.5 rounded-full px-2.5 py-1 font-semibold text-xs ${TONES[tone]}`}
    >
      {wrapText(children)}
    </span>
  );
}
