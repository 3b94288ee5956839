import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { Notice } from "@/components/ui/notice";
import type { ListPreview } from "@/lib/sales/edit/form/invited-preview";
import { useProblemText } from "./use-send";

const TYPING_PAUSE_MS = 500;

type Props = { list: string; storefront: boolean; saleId: number | undefined };

/** Undefined until the shop has read the list as it is now. */
function usePreview({ list, storefront, saleId }: Props): ListPreview | undefined {
  const locale = useLocale();
  const [read, setRead] = useState<{ list: string; storefront: boolean; preview: ListPreview }>();
  useEffect(() => {
    const stale = new AbortController();
    const timer = setTimeout(async () => {
      const body = new FormData();
      for (const [name, value] of Object.entries({ list, storefront, saleId })) body.set(name, String(value));
      // Without an answer nothing is said: saving checks the list anyway.
      const preview: ListPreview = await fetch(`/${locale}/admin/sales/invited`, {
        method: "POST",
        body,
        signal: stale.signal,
      })
        .then((response) => response.json())
        .catch(() => ({}));
      if (!stale.signal.aborted) setRead({ list, storefront, preview });
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [list, storefront, saleId, locale]);
  return read?.list === list && read.storefront === storefront ? read.preview : undefined;
}

/** Says what the shop reads in a list of invited buyers. `shownError` is what its field says already. */
export function ListTally({ shownError, ...props }: Props & { shownError: string | undefined }): ReactNode {
  const t = useTranslations("adminSales.invited");
  const locale = useLocale();
  const preview = usePreview(props);
  const problem = useProblemText()(preview?.problem);
  const { tally } = preview ?? {};
  const entries = (["emails", "phones", "ids"] as const).flatMap((kind) =>
    tally?.[kind] ? t(kind, { count: tally[kind] }) : [],
  );
  const summary =
    entries.length > 0 ? t("read", { entries: new Intl.ListFormat(locale).format(entries) }) : t("nobody");
  const warnings = [
    problem !== shownError && problem,
    tally?.skipped && t("skipped", tally.skipped),
    tally?.firstId && t("firstId", tally.firstId),
  ].filter((text): text is string => Boolean(text));
  return (
    <div aria-live="polite" className="flex flex-col gap-2 pl-7">
      {(!preview || tally) && <p className="text-muted text-sm">{preview ? summary : t("reading")}</p>}
      {warnings.map((text) => (
        <Notice key={text} role="none" tone="warning" className="wrap-anywhere">
          {text}
        </Notice>
      ))}
    </div>
  );
}
