import type { Country } from "./account";
import type { Rewrites } from "./rewrites";

export type EmailHabit =
  "dots" | "tags" | "dotsAndTags" | "catchAll" | "throwaway" | "hidden" | "numbered" | "bought";

/** How one reseller works, and what they have paid for. */
export type Habit = {
  country: Country;
  /**
   * The real addresses, their own first. A "flat" is among honest neighbours. So is a "desk", but there a mail room or
   * a pickup point takes every parcel, so the flat on the label can be any.
   */
  homes: ("house" | "flat" | "desk")[];
  /** Each account is of one of these kinds. */
  emails: EmailHabit[];
  /** "family" keeps the surname. "careOf" invents a name and gives the one on the bell as c/o. */
  names: "own" | "variants" | "misspelt" | "family" | "careOf" | "invented";
  /** How many real phones, or a new number for each account. */
  phones: number | "madeUp";
  cards: number;
  /** How many browsers, or a new profile for each account. */
  browsers: number | "fresh";
  /** "datacentre" and "residential" are proxies. "mobile" is a phone that reconnects for a new address. */
  network: "home" | "homeIpv6" | "mobile" | "datacentre" | "residential";
  jigs: Rewrites;
};
