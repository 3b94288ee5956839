import type { CodeAnswer, CodeBody, VerifyAnswer, VerifyBody } from "@/lib/base/login-wire";
import type { Browser } from "./browser";
import type { Mailbox } from "./mailbox";

/** Asks for a code, reads it in the mail, and types it. */
export async function logInByCode(browser: Browser, email: string, mailbox: Mailbox): Promise<void> {
  const mailed = mailbox.codeFor(email);
  const asked = await browser.call<CodeAnswer>("/api/login/code", {
    to: email,
    locale: "en",
  } satisfies CodeBody);
  if (asked.code !== "OK") throw new Error(`Asking for a code was answered ${asked.code}`);
  const otp = await mailed;
  if (!otp) throw new Error("No code came");
  const typed: VerifyBody = { loginId: asked.loginId, otp };
  const { code } = await browser.call<VerifyAnswer>("/api/login/verify", typed);
  if (code !== "OK") throw new Error(`The code was answered ${code}`);
}
