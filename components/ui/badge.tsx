import type { ReactNode } from "react";
import { TONES, type Tone } from "./tone";
import { wrapText } from "./wrap-text";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={`inline-flex items-center gap-1.5 whitespace-nowrap rounded-full px-2.5 py-1 font-semibold text-xs ${TONES[tone]}`}
    >
      {wrapText(children)}
    </span>
  );
}
