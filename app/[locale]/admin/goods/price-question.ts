import { formPage } from "@/app/[locale]/(store)/account/form-page";
import type { Problem } from "@/components/admin/form-state";
import { formatMoney } from "@/lib/base/money";
import { DEFAULT_LOCALE } from "@/lib/i18n/locales";
import { comingItemsOf } from "@/lib/sales/edit/follow-goods";
import { oddPrice } from "@/lib/sales/edit/sale-warnings";

/** A coming sale follows the regular price, and so may show shoppers an odd one without being published again. */
export async function priceQuestion(
  goodsId: number,
  listPriceMinor: number,
  currency: string,
): Promise<Problem | undefined> {
  const odd = (await comingItemsOf(goodsId)).find(
    (item) => item.listPriceMinor !== listPriceMinor && oddPrice({ ...item, listPriceMinor }),
  );
  if (!odd) return undefined;
  const { locale = DEFAULT_LOCALE } = await formPage();
  const [price = "", regular = ""] = [odd.priceMinor, listPriceMinor].map((minor) =>
    formatMoney(minor, currency, locale),
  );
  return { code: "problem.oddInComingSale", values: { name: odd.saleName, price, regular } };
}
