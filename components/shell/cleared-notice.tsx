"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { Notice } from "@/components/ui/notice";

/** A login through an OpenID provider can end on any page, with this fragment if it cleared the account. */
const FRAGMENT = "#cleared";

export function ClearedNotice(): ReactNode {
  const t = useTranslations("common.cleared");
  const [shown, setShown] = useState(false);
  useEffect(() => setShown(location.hash === FRAGMENT), []);
  const close = (): void => {
    history.replaceState(null, "", location.pathname + location.search);
    setShown(false);
  };
  return (
    shown && (
      <Notice tone="warning" role="alert" className="mb-6">
        {t("text")}{" "}
        <button type="button" onClick={close} className="cursor-pointer font-semibold underline">
          {t("close")}
        </button>
      </Notice>
    )
  );
}
