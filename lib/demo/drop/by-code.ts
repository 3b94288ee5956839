import type {
  CodeAnswer,
  CodeBody,
  CodeDeliveryAnswer,
  VerifyAnswer,
  VerifyBody,
} from "@/lib/base/login-wire";
import type { Browser } from "./browser";
import type { Mailbox } from "./mailbox";

const DELIVERY_POLL_MS = 3000;

/** Asks for a code, reads it in the mail, and types it. */
export async function logInByCode(browser: Browser, email: string, mailbox: Mailbox): Promise<void> {
  const mailed = mailbox.codeFor(email);
  const asked = await browser.call<CodeAnswer>("/api/login/code", {
    to: email,
    locale: "en",
  } satisfies CodeBody);
  if (asked.code !== "OK") throw new Error(`Asking for a code was answered ${asked.code}`);
  let otp: string | undefined;
  browser.poll(DELIVERY_POLL_MS, async () => {
    if (otp) return undefined;
    const { delivery } = await browser.call<CodeDeliveryAnswer>(`/api/login/code/${asked.loginId}`);
    return delivery === "waiting" || delivery === "delayed" ? DELIVERY_POLL_MS : undefined;
  });
  otp = await mailed;
  if (!otp) throw new Error("No code came");
  const typed: VerifyBody = { loginId: asked.loginId, otp };
  const { code } = await browser.call<VerifyAnswer>("/api/login/verify", typed);
  if (code !== "OK") throw new Error(`The code was answered ${code}`);
}
