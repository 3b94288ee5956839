import { timingSafeEqual } from "node:crypto";
import type { Source } from "@/lib/accounts/login/login-source";
import { giveBack, isUsedUp, type Throttled, type Try, take } from "@/lib/accounts/throttle";
import type { VerifyBody } from "@/lib/base/login-wire";
import { digitsIn } from "@/lib/base/typed-digits";
import { codeTries } from "./code-limits";
import { type Code, digitsOf, readCode, removeCode, storeCode } from "./code-store";

export type Unproved = Throttled | { refused: "wrongCode" | "codeGone" };

function isRight(code: Code, digits: string): boolean {
  return digits.length === 6 && timingSafeEqual(Buffer.from(digits), Buffer.from(digitsOf(code)));
}

/** Uses the code up, and runs `use` for its proved recipient. If that fails, the same digits can be sent again. */
export async function spendCode<T>(
  { loginId, otp }: VerifyBody,
  source: Source,
  use: (code: Code) => Promise<T>,
): Promise<T | Unproved> {
  const code = await readCode(loginId);
  if (!code) return { refused: "codeGone" };
  const byCode: Try = ["guessesByCode", loginId];
  if (await take([byCode])) return { refused: "codeGone" };
  const tries = await codeTries("guess", code.contact, source);
  const throttled = await take(tries);
  if (throttled) return throttled;

  if (!isRight(code, digitsIn(otp))) {
    if (!(await isUsedUp(byCode))) return { refused: "wrongCode" };
    await removeCode(code);
    return { refused: "codeGone" };
  }
  const [first] = await Promise.all([removeCode(code), giveBack(tries)]);
  if (!first) return { refused: "codeGone" };
  return use(code).catch(async (fault) => {
    await Promise.all([storeCode(code), giveBack([byCode])]);
    throw fault;
  });
}
