import type { Random } from "@/chaos/random";
import type { Account, Country } from "./account";
import { writeAddress } from "./address-lines";
import { opaqueId, times, unused } from "./draws";
import { hiddenEmail, providerEmail, throwawayEmail } from "./emails";
import { fullName, makeName, type Name, nameVariant } from "./names";
import { writePhone } from "./phones";
import { type Building, type Home, makeHall, TOWNS } from "./places";
import * as slip from "./rewrites";
import { ipWithin, type World } from "./world";

/** With the campus and the office, 5,000. */
const HOUSEHOLDS: { country: Country; houses: number; flats: number }[] = [
  { country: "US", houses: 950, flats: 550 },
  { country: "GB", houses: 550, flats: 300 },
  { country: "DE", houses: 350, flats: 550 },
  { country: "CN", houses: 70, flats: 980 },
];
const STUDENTS = 400;
const OFFICE_WORKERS = 300;

const SLOPPINESS: slip.Rewrites = [
  [slip.deliveryNote, 4],
  [slip.abbreviate, 45],
  [slip.misspeltStreet, 2],
  [slip.umlauts, 10],
  [slip.chineseNumerals, 6],
  [slip.districtInStreet, 12],
  [slip.cityForm, 10],
  [slip.postcodeForm, 8],
  [slip.letterCase, 14],
];
const CHINESE_SLOPPINESS: slip.Rewrites = [...SLOPPINESS, [slip.noPostcode, 55], [slip.fullWidth, 3]];

/** A campus or an office, with the percentage of its people who use its mail and its network. */
type Institution = { domain: string; ips: string[]; mailPercent: number; networkPercent: number };

type Shopper = { home: Home; name: Name; institution?: Institution };

function neighbours(random: Random, world: World, building: Building, count: number): Shopper[] {
  const { country } = building.street;
  const names = new Set<string>();
  const draw = (): Name => makeName(random, country);
  // The short lists would fill a block with namesakes, so most are drawn again. Behind a bell, the post could not cope.
  const mayRepeat = (): boolean => country !== "DE" && random.chance(15);
  return times(count, () => ({
    home: world.flatIn(building),
    name: mayRepeat() ? draw() : unused(names, draw, (name) => fullName(name, country)),
  }));
}

function inBlocks(random: Random, world: World, count: number, block: () => Building): Shopper[] {
  const shoppers: Shopper[] = [];
  while (shoppers.length < count) {
    const building = block();
    const most = { US: 70, GB: 45, DE: 16, CN: 120 }[building.street.country];
    const size = random.chance(20) ? random.int(10, most) : random.int(1, 6);
    shoppers.push(...neighbours(random, world, building, Math.min(size, count - shoppers.length)));
  }
  return shoppers;
}

function inHouses(random: Random, world: World, count: number, country: Country): Shopper[] {
  const shoppers: Shopper[] = [];
  while (shoppers.length < count) {
    // Now and then a stranger of the same name lives down the street.
    const namesake = shoppers.length > 0 && random.chance(1) ? random.pick(shoppers) : undefined;
    shoppers.push({
      home: world.house(namesake?.home.building.street ?? world.street(country)),
      name: namesake?.name ?? makeName(random, country),
    });
  }
  return shoppers;
}

function students(random: Random, world: World): Shopper[] {
  const subnet = world.subnet();
  const ips = times(8, (index) => `${subnet}.${index + 10}`);
  const institution = { domain: "tarnwick-university.example", ips, mailPercent: 75, networkPercent: 85 };
  // All the halls have the university's one street address.
  const street = { ...world.street("US"), name: "Tarnwick University Drive" };
  const names = new Set<string>();
  const halls = times(5, () =>
    unused(
      names,
      () => makeHall(random, street),
      (hall) => hall.name ?? "",
    ),
  );
  return halls
    .flatMap((hall) => neighbours(random, world, hall, STUDENTS / halls.length))
    .map((student) => ({ ...student, institution }));
}

function officeWorkers(random: Random, world: World): Shopper[] {
  const institution = {
    domain: "quillmere-partners.example",
    ips: [world.homeIp()],
    mailPercent: 80,
    networkPercent: 100,
  };
  const [london] = TOWNS.GB;
  return times(OFFICE_WORKERS, () => {
    const street = world.street("GB", london);
    const home = random.chance(50) ? world.house(street) : world.flatIn(world.block(street));
    return { home, name: makeName(random, "GB"), institution };
  });
}

function emailOf(random: Random, { home, name, institution }: Shopper): string {
  const { latinGiven: given, latinFamily: family } = name;
  if (institution && random.chance(institution.mailPercent)) {
    // Here j.smith and jsmith are two people.
    const initial = given.charAt(0);
    const local = random.pick([
      `${given}.${family}`,
      `${initial}.${family}`,
      initial + family,
      initial + family + random.int(2, 99),
    ]);
    return `${local}@${institution.domain}`;
  }
  const { country } = home.building.street;
  // A few honest people guard their privacy by the means that resellers use.
  if (random.int(1, 1000) === 1) return throwawayEmail(random);
  if (random.chance(2)) return hiddenEmail(random);
  if (random.chance(2))
    return `${random.pick(["mail", "shop", given])}@${given}-${family}-${random.int(1, 999)}.example`;
  const email = providerEmail(random, name, country);
  return random.chance(3) ? email.replace("@gmail.", "+shop@gmail.") : email;
}

function ipOf(random: Random, world: World, { home, institution }: Shopper): string {
  if (institution && random.chance(institution.networkPercent)) return random.pick(institution.ips);
  if (random.chance(30)) return world.carrierIp(home.building.street.country);
  return random.chance(25) ? ipWithin(random, world.homePrefix()) : world.homeIp();
}

function accountOf(random: Random, world: World, shopper: Shopper, person: string): Account {
  const { home, name } = shopper;
  const { country } = home.building.street;
  const recipient = random.chance(country === "CN" ? 20 : 8)
    ? nameVariant(random, name, country)
    : fullName(name, country);
  const phone = writePhone(random, world.phone(country), country);
  // Some forget their flat.
  const written = writeAddress(
    random,
    random.chance(1) ? { building: home.building } : home,
    recipient,
    phone,
  );
  const sloppiness = country === "CN" ? CHINESE_SLOPPINESS : SLOPPINESS;
  const again = random.fork(`full address of ${person}`);
  return {
    person,
    reseller: false,
    email: world.mailbox(() => emailOf(random, shopper)),
    address: slip.rewrite(random, written, sloppiness),
    fullAddress: slip.rewrite(again, writeAddress(again, home, recipient, phone, true), sloppiness),
    card: opaqueId(random),
    browser: opaqueId(random),
    ip: ipOf(random, world, shopper),
  };
}

/** One account each, and no two from one household. */
export function makeShoppers(random: Random, world: World): Account[] {
  return [
    ...HOUSEHOLDS.flatMap(({ country, houses, flats }) => [
      ...inHouses(random, world, houses, country),
      ...inBlocks(random, world, flats, () => world.block(world.street(country))),
    ]),
    ...students(random, world),
    ...officeWorkers(random, world),
  ].map((shopper, index) => accountOf(random, world, shopper, `shopper-${index + 1}`));
}
