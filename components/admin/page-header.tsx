import type { ReactNode } from "react";
import { BackLink } from "@/components/ui/back-link";
import { wrapText } from "@/components/ui/wrap-text";

type Props = {
  title: ReactNode;
  badge?: ReactNode;
  back?: { href: string; label: string };
  /** The page's buttons, of which one at most is primary. */
  actions?: ReactNode;
  /** A line under the title. */
  children?: ReactNode;
};

export function PageHeader({ title, badge, back, actions, children }: Props): ReactNode {
  return (
    <div className="mb-6">
      {back && <BackLink href={back.href}>{back.label}</BackLink>}
      <div className="flex min-h-11 flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1">
          <h1 className="min-w-0 text-title">{wrapText(title)}</h1>
          {badge}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children && <p className="mt-2 max-w-2xl text-muted text-sm">{wrapText(children)}</p>}
    </div>
  );
}
