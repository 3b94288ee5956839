"use client";

import { useLocale } from "next-intl";
import { useEffect, useEffectEvent } from "react";
import { useMe } from "@/components/me/me-provider";
import { callShop } from "./call-shop";

/** Gives the account the page's language, so that its mail is written in that. */
export function FollowLanguage(): null {
  const locale = useLocale();
  const { user } = useMe();
  const follow = useEffectEvent(() => {
    if (user && user.locale !== locale) void callShop("/api/account/language", { locale });
  });
  // Not whenever the account changes, or two tabs in two languages would take turns for ever.
  const userId = user?.id;
  useEffect(() => {
    if (userId !== undefined) follow();
  }, [userId]);
  return null;
}
