import type { ReactNode } from "react";
import { wrapText } from "./wrap-text";

export function PageHeading({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="mb-6 sm:mb-8">
      <h1 className="text-display">{title}</h1>
      {children && <p className="mt-2 max-w-2xl text-muted sm:text-lg">{wrapText(children)}</p>}
    </div>
  );
}
