import { usePathname, useRouter } from "next/navigation";
import { useLocale } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useMe } from "@/components/me/me-provider";
import { loginPath } from "@/components/shell/login-path";
import type { WaysIn } from "@/lib/base/login-wire";
import { useRemembered } from "./use-remembered";

type Loaded = typeof import("@/components/login/login-dialog");

type Login = { logIn: () => void; isLoading: boolean; dialog: ReactNode };

/** Logs in by code without leaving the page, or on the login page in a shop that sends no codes. */
export function useLogin(ways: WaysIn, onLoggedIn: () => void): Login {
  const locale = useLocale();
  const router = useRouter();
  const path = usePathname();
  const user = useMe().me?.user;
  const [asked, setAsked] = useRemembered<object>(`loginAt.${path}`);
  const [loaded, setLoaded] = useState<Loaded>();
  const sendsCodes = ways.email || ways.phone;
  const isOpen = sendsCodes && asked !== undefined && user === null;

  const toLoginPage = (): void => {
    setAsked(undefined);
    router.push(`/${locale}${loginPath(path)}`);
  };
  const load = useEffectEvent(() => import("@/components/login/login-dialog").then(setLoaded, toLoginPage));
  useEffect(() => {
    if (isOpen) void load();
  }, [isOpen]);

  const finish = useEffectEvent(() => {
    setAsked(undefined);
    onLoggedIn();
  });
  useEffect(() => {
    if (asked && user) finish();
  }, [asked, user]);

  return {
    logIn: sendsCodes ? () => setAsked({}) : toLoginPage,
    isLoading: isOpen && !loaded,
    dialog: isOpen && loaded && <loaded.LoginDialog ways={ways} onClose={() => setAsked(undefined)} />,
  };
}
