"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";

// No script can say that scripts do not run, and an old browser skips the stylesheet's layers, so these rules stand
// alone. :has() is the last to arrive of all that the pages need: in Safari 15.4, Chrome 105 and Firefox 121.
const STYLES = `
.browser-notice { overflow: hidden; background: #fdf2d9; color: #845200; text-align: center }
.browser-notice p { margin: 0; padding: 12px 16px }
#no-scripts { display: none; animation: not-yet 15s }
@keyframes not-yet { from, to { visibility: hidden; height: 0 } }
@supports selector(:has(*)) { #old-browser { display: none } #no-scripts { display: block } }`;

/** Says why a page's buttons do nothing: the browser is too old, or the scripts have not started for a long time. */
export function BrowserNotices(): ReactNode {
  const t = useTranslations("common.browser");
  return (
    <div data-nosnippet>
      <style>{STYLES}</style>
      <div id="old-browser" className="browser-notice">
        <p>{t("tooOld")}</p>
      </div>
      {!useHydrated() && (
        <div id="no-scripts" className="browser-notice">
          <p>{t("noScripts")}</p>
        </div>
      )}
    </div>
  );
}
