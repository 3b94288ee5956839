import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { EntryCard } from "@/components/account/entry-card";
import { EntryWays } from "@/components/login/entry-ways";
import { waysIn } from "@/lib/accounts/login/ways-in";
import { wasQueued } from "./answer-entry";

type Props = { page: "login" | "register"; children: ReactNode };

/** Everybody shares one copy, which is rendered with no cookie and no query. `children` are its password form. */
export async function EntryPage({ page, children }: Props): Promise<ReactNode> {
  const t = await getTranslations("account");
  const ways = waysIn();
  const lead = page === "register" && (ways.email || ways.phone) ? t("register.leadByCode") : undefined;
  return (
    <EntryCard page={page} lead={lead}>
      <EntryWays page={page} ways={ways} wasPosted={await wasQueued()}>
        {children}
      </EntryWays>
    </EntryCard>
  );
}
