"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";

export function FullLoad({ path }: { path: string }): ReactNode {
  useEffect(() => location.replace(path), [path]);
  return (
    <p role="status" className="py-24 text-center text-muted">
      {useTranslations("common")("leaving")}
    </p>
  );
}
