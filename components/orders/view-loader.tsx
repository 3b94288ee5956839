import { LoaderCircle } from "lucide-react";
import { useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { loginPath } from "@/components/shell/login-path";
import { Notice } from "@/components/ui/notice";
import type { CheckoutView } from "@/lib/payments/views/checkout-view";
import type { OrderView } from "@/lib/payments/views/order-view";
import type { OtherView } from "@/lib/payments/views/view";
import { EndedHold } from "./ended-hold";
import { LoadsContext, type Trouble, useView } from "./use-view";

type OwnView = CheckoutView | OrderView;

type Props<View> = {
  /** Called in the browser only. Another URL needs another `key`. */
  urlOf: () => string;
  notFound: ReactNode;
  children: (view: View) => ReactNode;
};

/** As high as the screen, so that the footer does not jump when the page comes. */
export function Waiting({ trouble }: { trouble?: Trouble }): ReactNode {
  const t = useTranslations("orders.load");
  return (
    <div className="flex min-h-dvh flex-col items-center gap-3 px-6 pt-24 text-center text-muted">
      <LoaderCircle className="size-6 motion-safe:animate-spin" />
      <p role="status" className="max-w-md">
        {t(trouble ?? "loading")}
      </p>
      <noscript>{t("noScripts")}</noscript>
    </div>
  );
}

/** Fills a shared shell in with the shopper's own view, or shows why not. Needs the `orders` messages. */
export function ViewLoader<View extends OwnView>({ urlOf, notFound, children }: Props<View>): ReactNode {
  const t = useTranslations("orders.load");
  const locale = useLocale();
  const router = useRouter();
  const { view, trouble, loads } = useView<OwnView | OtherView>(urlOf);

  // Back from a provider, or after a logout, a browser may show the page as it was left.
  useEffect(() => {
    const onShow = ({ persisted }: PageTransitionEvent): void => void (persisted && location.reload());
    addEventListener("pageshow", onShow);
    return () => removeEventListener("pageshow", onShow);
  }, []);

  // While the tab lay unseen, the order may have been shipped or the postage changed.
  useEffect(() => {
    const onChange = (): void => void (document.hidden || loads.ask());
    document.addEventListener("visibilitychange", onChange);
    return () => document.removeEventListener("visibilitychange", onChange);
  }, [loads]);

  useEffect(() => {
    if (view?.show === "elsewhere") router.replace(`/${locale}${view.path}`);
    // A whole load, so that the login page does not go by what this one remembers of a login that has lapsed.
    if (view?.show === "login")
      location.replace(`/${locale}${loginPath(location.pathname + location.search)}`);
  }, [view, locale, router]);

  if (!view || view.show === "elsewhere" || view.show === "login") return <Waiting trouble={trouble} />;
  if (view.show === "notFound") return notFound;
  if (view.show === "endedHold") return <EndedHold saleId={view.saleId} hold={view.hold} />;
  return (
    <LoadsContext value={loads}>
      {trouble && (
        <Notice tone="warning" className="sticky top-2 z-10 mx-auto mb-10 max-w-5xl">
          {t("outOfDate")}
        </Notice>
      )}
      {children(view as View)}
    </LoadsContext>
  );
}
