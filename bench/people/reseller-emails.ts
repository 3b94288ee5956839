import type { Random } from "@/chaos/random";
import type { Country } from "./account";
import { characters, LETTERS, times, unused, words } from "./draws";
import { hiddenEmail, localPart, providerEmail, throwawayEmail } from "./emails";
import type { EmailHabit } from "./habit";
import { makeName, type Name } from "./names";
import type { World } from "./world";

/** One reseller's source of addresses. No two are the same text, though many may reach one mailbox. */
export function emailSupply(
  random: Random,
  world: World,
  owner: Name,
  country: Country,
): (habit: EmailHabit) => string {
  const handle = (): string => owner.latinGiven + owner.latinFamily + random.int(100, 9999);
  const gmails = times(random.int(1, 3), () =>
    world.mailbox(() => `${handle()}@gmail.com`).replace(/@.*/, ""),
  );
  const tagged = world.mailbox(() => `${handle()}@${random.pick(["gmail.com", "gmail.com", "outlook.com"])}`);
  const domains = times(
    random.int(1, 3),
    () => `${characters(random, LETTERS, 5)}${random.pick(words("mail post inbox hq"))}.example`,
  );
  const series = `${handle()}_#@${country === "CN" ? "163.com" : "outlook.com"}`;
  const given = new Set<string>();
  let serial = 0;

  const dotted = (): string =>
    random.pick(gmails).replace(/.(?=.)/g, (letter) => (random.chance(25) ? `${letter}.` : letter));
  const tag = (): string => (random.chance(60) ? String(++serial) : characters(random, LETTERS, 4));
  const stranger = (): Name => makeName(random, country);

  const kinds: Record<EmailHabit, () => string> = {
    dots: () => `${dotted()}@gmail.com`,
    tags: () => tagged.replace("@", `+${tag()}@`),
    dotsAndTags: () =>
      `${dotted()}${random.chance(60) ? `+${tag()}` : ""}@${random.pick(["gmail.com", "googlemail.com"])}`,
    catchAll: () => `${localPart(random, stranger())}@${random.pick(domains)}`,
    // These services add domains faster than any list learns of them.
    throwaway: () =>
      world.mailbox(() =>
        random.chance(25)
          ? throwawayEmail(random).replace(/@.*/, `@tempbox${random.int(1, 4)}.example`)
          : throwawayEmail(random),
      ),
    hidden: () => world.mailbox(() => hiddenEmail(random)),
    numbered: () => world.mailbox(() => series.replace("#", String(++serial))),
    // Made in bulk under other names, so the address does not match the recipient.
    bought: () => world.mailbox(() => providerEmail(random, stranger(), country)),
  };
  return (habit) => unused(given, kinds[habit]);
}
