// Stored prices depend on these, so they never change. Intl's differ between versions of Node and of browsers.
const NO_DECIMALS = new Set(
  `AFN ALL BIF CLP COP DJF GNF HUF IDR IQD IRR ISK JPY KMF KPW KRW LAK LBP MGA MMK PKR PYG RWF SLL SOS SYP UGX
   VND VUV XAF XOF XPF YER`.split(/\s+/),
);
const THREE_DECIMALS = new Set("BHD JOD KWD LYD OMR TND".split(" "));

/** Digits after the decimal mark, as prices are written: 2 for dollars, 0 for yen, 3 for dinars. */
export function minorDigits(currency: string): number {
  return NO_DECIMALS.has(currency) ? 0 : THREE_DECIMALS.has(currency) ? 3 : 2;
}

/** 1999 → "19.99", by moving digits, so that no amount ever passes through a fraction. */
export function toDecimal(amountMinor: number, currency: string): `${number}` {
  const digits = minorDigits(currency);
  const text = String(amountMinor).padStart(digits + 1, "0");
  return (digits === 0 ? text : `${text.slice(0, -digits)}.${text.slice(-digits)}`) as `${number}`;
}

export function formatMoney(amountMinor: number, currency: string, locale: string): string {
  const digits = minorDigits(currency);
  const format = new Intl.NumberFormat(locale, {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return format.format(toDecimal(amountMinor, currency));
}

export function orderTotalMinor(unitPriceMinor: number, quantity: number, postageMinor: number): number {
  return unitPriceMinor * quantity + postageMinor;
}
