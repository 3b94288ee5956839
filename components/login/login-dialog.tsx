import { X } from "lucide-react";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { useMe } from "@/components/me/me-provider";
import { loginPath } from "@/components/shell/login-path";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { WaysIn } from "@/lib/base/login-wire";
import type { MeAnswer } from "@/lib/base/wire";
import { CodeLogin } from "./code-login";
import { OpenIdLink } from "./open-id-link";

/** Logs in over the page that the shopper is on. Its parent takes it away once `useMe` has a user. */
export function LoginDialog({ ways, onClose }: { ways: WaysIn; onClose: () => void }): ReactNode {
  const t = useTranslations("login");
  const titleId = useId();
  const path = usePathname();
  const dialog = useRef<HTMLDialogElement>(null);
  const { me, refreshMe } = useMe();
  const [loggedIn, setLoggedIn] = useState(false);
  const [meAtLogin, setMeAtLogin] = useState<MeAnswer>();
  if (loggedIn && me && !meAtLogin) setMeAtLogin(me);

  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.focus();
  }, []);

  return (
    // At the top, clear of a phone's keyboard and of the buy button, which a late tap must not hit.
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={() => {
        // It may be closed over a notice that followed the login.
        refreshMe();
        onClose();
      }}
      className="mx-auto mt-4 w-[min(28rem,100vw-2rem)] rounded-card bg-surface p-5 text-ink shadow-raised backdrop:bg-ink/40 sm:mt-24 sm:p-6"
    >
      <div className="flex flex-col gap-4">
        <div className="flex items-center justify-between gap-3">
          <h2 id={titleId} className="text-heading">
            {t("title")}
          </h2>
          <Button
            variant="ghost"
            aria-label={t("close")}
            className="-m-3"
            onClick={() => dialog.current?.close()}
          >
            <X />
          </Button>
        </div>
        {meAtLogin && me !== meAtLogin ? (
          <Notice tone="danger">{t("noCookies")}</Notice>
        ) : (
          <CodeLogin
            recipients={ways}
            next={path}
            prominent
            onLoggedIn={() => {
              setLoggedIn(true);
              refreshMe();
            }}
          />
        )}
        {ways.openId && <OpenIdLink name={ways.openId} next={path} />}
        <p className="border-t pt-4 text-center text-sm">
          <Link href={`${loginPath(path)}&with=password`} onClick={onClose} className="text-link">
            {t("withPassword.login")}
          </Link>
        </p>
      </div>
    </dialog>
  );
}
