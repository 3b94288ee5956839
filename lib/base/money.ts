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

/** Signs that several currencies have. */
const SHARED_SIGN = /^(?:[$¥£₩]|C\$|kr\.?|Rs|F\s?CFA|[KLR])$/;
/** What a reader of any language, or of one, takes such a sign for. */
const USUAL_MEANINGS = ["GBP", "KRW", "USD en", "CNY zh"];

/** A sign that could mean another currency gives way to one that cannot, such as "MX$", or else to the code. */
function formatFor(currency: string, locale: string): Intl.NumberFormat {
  const digits = minorDigits(currency);
  const formatWith = (currencyDisplay: "narrowSymbol" | "symbol" | "code"): Intl.NumberFormat =>
    new Intl.NumberFormat(locale, {
      style: "currency",
      currency,
      currencyDisplay,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
  const isUsual = USUAL_MEANINGS.includes(currency) || USUAL_MEANINGS.includes(`${currency} ${locale}`);
  const isClear = (format: Intl.NumberFormat): boolean =>
    isUsual ||
    !format.formatToParts(1).some(({ type, value }) => type === "currency" && SHARED_SIGN.test(value));
  return [formatWith("narrowSymbol"), formatWith("symbol")].find(isClear) ?? formatWith("code");
}

const formats: Record<string, Intl.NumberFormat> = {};

export function formatMoney(amountMinor: number, currency: string, locale: string): string {
  const key = `${currency} ${locale}`;
  formats[key] ??= formatFor(currency, locale);
  return formats[key].format(toDecimal(amountMinor, currency));
}

export function orderTotalMinor(unitPriceMinor: number, quantity: number, postageMinor: number): number {
  return unitPriceMinor * quantity + postageMinor;
}
