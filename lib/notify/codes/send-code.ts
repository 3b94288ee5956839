import type { Contact } from "@/lib/base/contact";
import type { CodeDelivery } from "@/lib/base/login-wire";
import type { Locale } from "@/lib/i18n/locales";

export type CodeMessage = { to: Contact; otp: string; locale: Locale };

/** Why no code can go there now, if so. Asked before a code is made. */
export async function obstacleTo(_to: Contact): Promise<"busy" | "smsBudget" | undefined> {
  throw new Error("TO BE WRITTEN");
}

/** Sends in the background, and reports each change of how it fares. */
export function sendCode(_message: CodeMessage, _report: (delivery: CodeDelivery) => Promise<void>): void {
  throw new Error("TO BE WRITTEN");
}
