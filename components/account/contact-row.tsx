"use client";

import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { remember } from "@/components/buy/tab-storage";
import { useRemembered } from "@/components/buy/use-remembered";
import { CodeForm } from "@/components/login/code-form";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Contact } from "@/lib/base/contact";

type Props = {
  userId: number;
  kind: Contact["kind"];
  value: string | null;
  verified: boolean;
  /** A code can go to `value`, which needs one. */
  canVerify?: boolean;
  /** Why it cannot be changed now. */
  obstacle?: ReactNode;
  /** By a code to the new one, by this form in a shop that sends none, or not at all. */
  change: "byCode" | ReactNode;
  /** Where to go once it is proved. */
  next?: string;
  /** Below the offer to verify it. */
  children?: ReactNode;
};

/** An account's email or phone, with the forms that add, change and prove it. Needs `account` and `login` messages. */
export function ContactRow(props: Props): ReactNode {
  const { userId, kind, value, verified, canVerify, obstacle, change, next, children } = props;
  const t = useTranslations("account.contact");
  const router = useRouter();
  const slot = `${kind}.${userId}`;
  // Remembered, so that it is still open after logging in again. It closes by itself once `value` has changed.
  const [opened, setOpened] = useRemembered<{ from: string | null }>(`change.${slot}`);
  const [proved, setProved] = useState(false);
  const isOpen = opened?.from === value;
  const isSaved = proved || (opened !== undefined && !isOpen);
  const code = {
    route: "/api/account/contact",
    recipients: { email: kind === "email", phone: kind === "phone" },
    onProved(): void {
      setOpened(undefined);
      setProved(true);
      if (next) location.assign(next);
      else router.refresh();
    },
  } as const;
  useEffect(() => {
    if (opened && !isOpen) remember(`change.${slot}`, undefined);
  }, [opened, isOpen, slot]);

  function toggle(): void {
    setProved(false);
    setOpened(isOpen ? undefined : { from: value });
    if (isOpen) remember(`code.change.${slot}`, undefined);
    // The login may have stopped being recent while the page was open.
    else router.refresh();
  }

  const verb = isOpen ? "cancel" : value ? "change" : "add";
  return (
    <section aria-label={t(`${kind}.title`)} className="flex flex-col gap-3 py-4 first:pt-0 last:pb-0">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-36">
          <h3 className="text-muted text-sm">{t(`${kind}.title`)}</h3>
          <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <span translate={value ? "no" : undefined} className="wrap-anywhere font-medium">
              {value ?? t("none")}
            </span>
            {value && (
              <Badge tone={verified ? "success" : canVerify ? "warning" : "neutral"}>
                {t(verified ? "verified" : "unverified")}
              </Badge>
            )}
          </p>
        </div>
        {change && (
          <Button variant="secondary" className="shrink-0" aria-expanded={isOpen} onClick={toggle}>
            {t(verb)}
          </Button>
        )}
      </div>
      {isSaved && <Notice tone="success">{t(`${kind}.saved`)}</Notice>}
      {!value && !isSaved && change === "byCode" && (
        <p className="text-muted text-sm">{t(`${kind}.invite`)}</p>
      )}
      {isOpen && (
        <div className="flex max-w-md flex-col gap-3">
          {obstacle ||
            (change === "byCode" ? (
              <CodeForm
                {...code}
                slot={`code.change.${slot}`}
                label={t(`${kind}.new`)}
                hint={value ? t("changeHint") : undefined}
                submit={t("sendCode")}
                autoFocus
              />
            ) : (
              change
            ))}
        </div>
      )}
      {canVerify && value && !isOpen && !proved && (
        <div className="flex max-w-md flex-col gap-3">
          <p className="text-muted text-sm">{t("whyVerify")}</p>
          <CodeForm {...code} slot={`code.verify.${slot}`} only={value} submit={t("verifyByCode")} />
          {children}
        </div>
      )}
    </section>
  );
}
