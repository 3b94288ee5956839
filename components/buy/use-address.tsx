import { useRouter } from "next/navigation";
import { useLocale } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useMe } from "@/components/me/me-provider";
import { useLiveSale } from "@/components/sale/live-sale";
import { useRemembered } from "./use-remembered";

type Loaded = typeof import("./address-dialog");

type AddressAsking = { ask: () => void; isLoading: boolean; dialog: ReactNode };

/** In a sale with a limit per household, takes or corrects the account's address without leaving the page. */
export function useAddress(onSaved: () => void): AddressAsking {
  const locale = useLocale();
  const router = useRouter();
  const { id, perHousehold } = useLiveSale();
  const user = useMe().me?.user;
  const [asked, setAsked] = useRemembered<object>(`addressAt.${id}`);
  const [loaded, setLoaded] = useState<Loaded>();
  const isOpen = perHousehold && asked !== undefined && Boolean(user);

  const close = (): void => setAsked(undefined);
  const load = useEffectEvent(() =>
    import("./address-dialog").then(setLoaded, () => {
      close();
      router.push(`/${locale}/account`);
    }),
  );
  useEffect(() => {
    if (isOpen) void load();
  }, [isOpen]);

  const finish = (): void => {
    close();
    onSaved();
  };
  return {
    ask: () => setAsked({}),
    isLoading: isOpen && !loaded,
    dialog: isOpen && loaded && user && <loaded.AddressDialog user={user} onSaved={finish} onClose={close} />,
  };
}
