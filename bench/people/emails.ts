import type { Random } from "@/chaos/random";
import type { Country } from "./account";
import { characters, DIGITS, LETTERS, pickCommon, words } from "./draws";
import type { Name } from "./names";

const PROVIDERS: Record<Country, string[]> = {
  US: words("gmail.com gmail.com yahoo.com icloud.com outlook.com hotmail.com aol.com comcast.net proton.me"),
  GB: words(
    "gmail.com gmail.com hotmail.co.uk outlook.com icloud.com yahoo.co.uk btinternet.com googlemail.com",
  ),
  DE: words("gmail.com gmx.de web.de t-online.de outlook.de icloud.com freenet.de posteo.de"),
  CN: words("qq.com qq.com 163.com 126.com foxmail.com sina.com outlook.com yeah.net"),
};

const THROWAWAY_DOMAINS = words(`mailinator.com yopmail.com guerrillamail.com sharklasers.com maildrop.cc
  trashmail.com dispostable.com mailnesia.com wegwerfmail.de grr.la`);

export function localPart(random: Random, { latinGiven: given, latinFamily: family }: Name): string {
  const stem = random.pick([
    `${given}.${family}`,
    given + family,
    given.charAt(0) + family,
    `${family}.${given}`,
    given + family.charAt(0),
  ]);
  return stem + random.pick(["", random.int(1, 99), random.int(1965, 2006), random.int(100, 999)]);
}

export function providerEmail(random: Random, name: Name, country: Country): string {
  const domain = pickCommon(random, PROVIDERS[country]);
  return `${domain === "qq.com" ? random.int(100_000_000, 3_999_999_999) : localPart(random, name)}@${domain}`;
}

export function throwawayEmail(random: Random): string {
  return `${characters(random, LETTERS + DIGITS, random.int(7, 10))}@${random.pick(THROWAWAY_DOMAINS)}`;
}

/** What Apple's "Hide My Email" hands out, to shoppers and resellers alike. */
export function hiddenEmail(random: Random): string {
  const list = words("amber brisk cedar dune fable gusts inlet lilac mossy otter pylon quays rafts tulip");
  return `${random.pick(list)}${random.pick([".", "_", "-"])}${random.pick(list)}.${random.int(0, 9)}${characters(random, LETTERS, 1)}@icloud.com`;
}
