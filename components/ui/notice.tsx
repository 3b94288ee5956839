import { CircleAlert, CircleCheck, Info } from "lucide-react";
import type { ReactNode } from "react";
import { TONES } from "./tone";
import { wrapText } from "./wrap-text";

const ICONS = { neutral: Info, info: Info, success: CircleCheck, warning: CircleAlert, danger: CircleAlert };

type Props = {
  tone?: keyof typeof ICONS;
  /** "none" inside a live region, which would otherwise be read out twice. */
  role?: "alert" | "status" | "none";
  className?: string;
  children: ReactNode;
};

export function Notice({
  tone = "info",
  role = tone === "danger" ? "alert" : "status",
  className = "",
  children,
}: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={role}
      className={`flex gap-2.5 rounded-control px-3.5 py-3 text-sm ${TONES[tone]} ${className}`}
    >
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1">{wrapText(children)}</div>
    </div>
  );
}
