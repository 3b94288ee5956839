import { minorDigits } from "@/lib/base/money";
import type { Money } from "@/lib/payments/payment";

// Stripe's unit is not always the shop's: it counts HUF, IDR, ISK and UGX in hundredths, though prices there are whole.
// https://docs.stripe.com/currencies
const NO_DECIMALS = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(" ");
const THREE_DECIMALS = "BHD JOD KWD OMR TND".split(" ");

function extraDigits(currency: string): number {
  const stripeDigits = NO_DECIMALS.includes(currency) ? 0 : THREE_DECIMALS.includes(currency) ? 3 : 2;
  return stripeDigits - minorDigits(currency);
}

function shift(amount: number, digits: number): number {
  return digits < 0 ? amount / 10 ** -digits : amount * 10 ** digits;
}

/** Never rounded: Stripe refuses a sum that it cannot charge exactly. */
export function toStripeAmount({ amountMinor, currency }: Money): number {
  return shift(amountMinor, extraDigits(currency));
}

/** Rounded down, so that too little never counts as enough. */
export function fromStripeAmount(amount: number, stripeCurrency: string): Money {
  const currency = stripeCurrency.toUpperCase();
  return { amountMinor: Math.floor(shift(amount, -extraDigits(currency))), currency };
}

// In Stripe's unit, for an account that settles in the currency. Stripe converts others, so their minimum is not known here.
const MINIMUM_CHARGES: [amount: number, currencies: string][] = [
  [30, "GBP"],
  [50, "AUD BRL CAD CHF EUR ILS INR JPY KRW NZD PHP SGD USD ZAR"],
  [200, "AED MYR PLN RON"],
  [250, "DKK"],
  [300, "NOK SEK"],
  [400, "HKD"],
  [1000, "MXN THB"],
  [1500, "CZK"],
  [17_500, "HUF"],
];

export function minimumMinor(currency: string): number {
  const [amount = 0] = MINIMUM_CHARGES.find(([, currencies]) => currencies.includes(currency)) ?? [];
  return fromStripeAmount(amount, currency).amountMinor;
}
