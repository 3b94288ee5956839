import type { ReactNode } from "react";
import { wrapText } from "./wrap-text";

type Props = { title?: ReactNode; action?: ReactNode; className?: string; children: ReactNode };

export function Card({ title, action, className = "", children }: Props): ReactNode {
  return (
    <section className={`min-w-0 rounded-card border bg-surface p-5 shadow-card sm:p-6 ${className}`}>
      {title && (
        <div className="mb-4 flex flex-wrap items-center justify-between gap-3">
          <h2 className="text-heading">{wrapText(title)}</h2>
          {action}
        </div>
      )}
      {children}
    </section>
  );
}
