import type { Address } from "@/lib/base/address";

export type Account = {
  /** Who is really behind the account: the answer, which a matcher must not see. */
  person: string;
  reseller: boolean;
  email: string;
  address: Address;
  /** A card's fingerprint. */
  card: string;
  /** A browser's cookie. */
  browser: string;
  ip: string;
};

export type Country = "US" | "GB" | "DE" | "CN";
