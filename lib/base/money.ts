/** Digits after the decimal mark: 2 for dollars, 0 for yen, 3 for dinars. */
export function minorDigits(currency: string): number {
  return (
    new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits ?? 2
  );
}

/** 1999 → "19.99", by moving digits, so that no amount ever passes through a fraction. */
export function toDecimal(amountMinor: number, currency: string): `${number}` {
  const digits = minorDigits(currency);
  const text = String(amountMinor).padStart(digits + 1, "0");
  return (digits === 0 ? text : `${text.slice(0, -digits)}.${text.slice(-digits)}`) as `${number}`;
}

export function formatMoney(amountMinor: number, currency: string, locale: string): string {
  const format = new Intl.NumberFormat(locale, {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
  });
  return format.format(toDecimal(amountMinor, currency));
}

export function orderTotalMinor(unitPriceMinor: number, quantity: number, postageMinor: number): number {
  return unitPriceMinor * quantity + postageMinor;
}
