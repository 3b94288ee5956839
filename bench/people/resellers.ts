import type { Random } from "@/chaos/random";
import type { Address } from "@/lib/base/address";
import type { Account } from "./account";
import { writeAddress } from "./address-lines";
import { opaqueId, times } from "./draws";
import type { Habit } from "./habit";
import { HABITS } from "./habits";
import { houseLetter, madeUpFlat } from "./jigs";
import { fullName, makeName, type Name, nameVariant } from "./names";
import { writePhone } from "./phones";
import { type Home, makeFlat } from "./places";
import { emailSupply } from "./reseller-emails";
import { misspell, rewrite } from "./rewrites";
import { ipWithin, type World } from "./world";

const ACCOUNTS_EACH = 100;

/** A real address, and who lives there: the reseller, a relative or a friend. */
type Drop = { kind: Habit["homes"][number]; home: Home; resident: Name };

function makeDrops(random: Random, world: World, { country, homes }: Habit): Drop[] {
  // The parcels must be collected, so all are in one town.
  const { town } = random.pick(world.blocks.filter(({ street }) => street.country === country)).street;
  const blocks = world.blocks.filter(({ street }) => street.town === town);
  return homes.map((kind) => ({
    kind,
    home: kind === "house" ? world.house(world.street(country, town)) : world.flatIn(random.pick(blocks)),
    resident: makeName(random, country),
  }));
}

function recipientOf(random: Random, { country, names }: Habit, resident: Name): string {
  switch (names) {
    case "own":
      return fullName(resident, country);
    case "variants":
      return random.chance(25) ? fullName(resident, country) : nameVariant(random, resident, country);
    case "misspelt":
      return misspell(
        random,
        random.chance(60) ? fullName(resident, country) : nameVariant(random, resident, country),
      );
    case "family":
      return fullName({ ...makeName(random, country), family: resident.family }, country);
    case "careOf":
    case "invented":
      return fullName(makeName(random, country), country);
  }
}

function addressOf(random: Random, habit: Habit, { kind, home, resident }: Drop, phone: string): Address {
  const { building } = home;
  const shown = kind === "desk" ? { building, flat: makeFlat(random, building) } : home;
  const written = writeAddress(random, shown, recipientOf(random, habit, resident), phone);
  // Where the courier goes by a real flat's number, a second one would lose the parcel.
  const numbered = kind !== "house" && building.flats !== "bell";
  const jigs = habit.jigs.filter(([jig]) => !(numbered && (jig === madeUpFlat || jig === houseLetter)));
  const address = rewrite(random, written, jigs);
  if (habit.names !== "careOf") return address;
  const careOf = `${random.pick(["c/o", "bei", "Klingel"])} ${resident.family}`;
  return { ...address, street2: address.street2 ? `${careOf}, ${address.street2}` : careOf };
}

/** Picks from a few things that were paid for, or makes a new one each time. */
function supply<T>(random: Random, count: number | "madeUp" | "fresh", make: () => T): () => T {
  if (typeof count !== "number") return make;
  const owned = times(count, make);
  return () => random.pick(owned);
}

function ipSupply(random: Random, world: World, { country, network }: Habit): () => string {
  switch (network) {
    case "home":
      return supply(random, 1, () => world.homeIp());
    case "homeIpv6": {
      const prefix = world.homePrefix();
      return supply(random, 10, () => ipWithin(random, prefix));
    }
    case "mobile":
      return () => world.carrierIp(country);
    case "datacentre": {
      // Sold in packs, from a few subnets.
      const subnet = supply(random, random.int(1, 4), () => world.subnet());
      return supply(random, random.pick([25, 50, 100]), () => `${subnet()}.${random.int(1, 254)}`);
    }
    case "residential":
      return () => world.homeIp();
  }
}

function accountsOf(random: Random, world: World, habit: Habit, person: string): Account[] {
  const { country } = habit;
  const drops = makeDrops(random, world, habit);
  const email = emailSupply(random, world, (drops[0] as Drop).resident, country);
  const phone = supply(random, habit.phones, () => world.phone(country));
  const card = supply(random, habit.cards, () => opaqueId(random));
  const browser = supply(random, habit.browsers, () => opaqueId(random));
  const ip = ipSupply(random, world, habit);
  return times(ACCOUNTS_EACH, () => ({
    person,
    reseller: true,
    email: email(random.pick(habit.emails)),
    address: addressOf(random, habit, random.pick(drops), writePhone(random, phone(), country)),
    card: card(),
    browser: browser(),
    ip: ip(),
  }));
}

/** Call it after the shoppers have moved in, as some resellers live in their blocks. */
export function makeResellers(random: Random, world: World): Account[] {
  return HABITS.flatMap((habit, index) =>
    accountsOf(random.fork(index), world, habit, `reseller-${index + 1}`),
  );
}
