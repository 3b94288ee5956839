import type { Address } from "@/lib/base/address";

export type Account = {
  /** Who is really behind the account: the answer, which a matcher must not see. */
  person: string;
  reseller: boolean;
  email: string;
  address: Address;
  /** What an honest shopper writes when the shop asks them to name their flat. */
  fullAddress?: Address;
  /** A card's fingerprint. */
  card: string;
  /** A browser's cookie. */
  browser: string;
  ip: string;
};

export type Country = "US" | "GB" | "DE" | "CN";
