import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";

export function BackLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link
      href={href}
      className="-mt-2 mb-3 -ml-1 flex w-fit max-w-full items-center gap-1 py-1 text-muted text-sm hover:text-ink sm:-mt-4 sm:mb-5"
    >
      <ChevronLeft className="size-4 shrink-0" />
      <span className="truncate">{children}</span>
    </Link>
  );
}
