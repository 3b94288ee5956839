import { Zap } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { LanguageSwitch } from "./language-switch";

export function Header({ shopName }: { shopName: string }): ReactNode {
  return (
    <header className="border-b bg-surface">
      <div className="page-width flex items-center justify-between">
        <Link href="/" className="flex h-16 min-w-0 items-center gap-2.5 font-bold text-lg tracking-tight">
          <Zap className="box-content size-4 shrink-0 rounded-lg bg-brand fill-white p-2 text-white" />
          <span className="truncate">{shopName}</span>
        </Link>
        <LanguageSwitch />
      </div>
    </header>
  );
}
