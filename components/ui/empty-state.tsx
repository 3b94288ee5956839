import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { wrapText } from "./wrap-text";

type Props = {
  icon?: LucideIcon;
  title: ReactNode;
  /** "h1" where it is the whole page. */
  as?: "h1" | "h2";
  action?: ReactNode;
  children?: ReactNode;
};

export function EmptyState({ icon: Icon, title, as: Heading = "h2", action, children }: Props): ReactNode {
  return (
    <div className="wrap-anywhere flex flex-col items-center gap-2 rounded-card border bg-surface px-6 py-16 text-center">
      {Icon && <Icon className="mb-2 box-content size-6 rounded-full bg-sunken p-4 text-muted" />}
      <Heading className="text-heading">{wrapText(title)}</Heading>
      {children && <p className="max-w-md text-muted text-sm">{wrapText(children)}</p>}
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}
