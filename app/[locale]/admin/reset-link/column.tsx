import { getTranslations } from "next-intl/server";
import { ResetLinkButton } from "@/components/account/reset-link-button";
import type { Column } from "@/components/admin/table";
import { LINK_HOURS } from "@/lib/accounts/login/links";
import type { ShopperRow } from "@/lib/accounts/manage-shoppers";
import { makeResetLinkAction } from "./actions";

export async function resetLinkColumn(): Promise<Column<ShopperRow>> {
  const t = await getTranslations("account.resetLink");
  return {
    header: t("header"),
    cell: ({ id, email, blocked }) =>
      !blocked && (
        <ResetLinkButton
          action={makeResetLinkAction}
          userId={id}
          label={t("make")}
          title={t("title", { email })}
          advice={t("advice", { hours: LINK_HOURS.fromAdmin })}
        />
      ),
  };
}
