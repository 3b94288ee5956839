import { asciiDomain, normalizeEmail } from "@/lib/base/email";
import { parseMobile } from "@/lib/base/phone";
import { plainNumber } from "@/lib/base/typed-digits";
import type { Prisma } from "@/lib/platform/generated/client";
import { containing } from "@/lib/platform/mysql/like";
import { idInRef } from "./account-names";
import { localCountries } from "./identities/read-contact";

const MIN_LAST_DIGITS = 4;
/** From this length on, zeros in front are a prefix for dialling. */
const MIN_WHOLE_DIGITS = 7;

type Where = Prisma.UserWhereInput;

/** What a phone may end in, if the words are a number or its last digits. */
function phoneEndings(words: string): string[] {
  const text = plainNumber(words);
  if (/[\p{L}@]/u.test(text)) return [];
  const digits = text.replace(/\D/g, "");
  if (digits.length < MIN_LAST_DIGITS) return [];
  const significant = digits.replace(/^0+/, "");
  return [significant.length >= MIN_WHOLE_DIGITS ? significant : digits];
}

/** The accounts that an admin's words name: `whole` by an email, phone or id, and `partly` by a part or the nickname. */
export async function accountSearch(words: string): Promise<{ whole: Where; partly: Where }> {
  const email = normalizeEmail(words);
  const mobile = parseMobile(words, await localCountries());
  const whole: Where[] = [{ email }];
  if (typeof mobile === "object") whole.push({ phone: mobile.number });
  const id = idInRef(email);
  if (id) whole.push({ id });
  const endings = phoneEndings(words).map((endsWith) => ({ phone: { endsWith } }));
  // The words may be a domain alone. Were nothing left of them, they would be found in every email.
  const parts = [...new Set([email, asciiDomain(email)])]
    .filter(Boolean)
    .map((part) => ({ email: containing(part) }));
  return {
    whole: { OR: whole },
    partly: { OR: [...parts, { nickname: containing(words) }, ...endings] },
  };
}
