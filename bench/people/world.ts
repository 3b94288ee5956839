import type { Random } from "@/chaos/random";
import type { Country } from "./account";
import { pickCommon, times, unused } from "./draws";
import { makePhone, type Phone } from "./phones";
import {
  type Building,
  type Home,
  makeBlock,
  makeFlat,
  makeHouse,
  makeStreet,
  type Street,
  TOWNS,
  type Town,
} from "./places";

const STREETS_PER_TOWN = 45;
const CARRIER_IPS_PER_COUNTRY = 150;

/** Hands out homes, phones, mailboxes and networks, so that two people share one only on purpose. */
export class World {
  /** Kept so that a reseller can move in among honest neighbours. */
  readonly blocks: Building[] = [];
  readonly #streets = new Map<Town, Street[]>();
  readonly #carrierIps = new Map<Country, string[]>();
  readonly #taken = new Set<string>();

  constructor(private readonly random: Random) {}

  street(country: Country, town: Town = pickCommon(this.random, TOWNS[country])): Street {
    const names = new Set<string>();
    const draw = (): Street => makeStreet(this.random, country, town);
    const streets =
      this.#streets.get(town) ?? times(STREETS_PER_TOWN, () => unused(names, draw, ({ name }) => name));
    this.#streets.set(town, streets);
    return this.random.pick(streets);
  }

  house(street: Street): Home {
    return { building: this.#building(() => makeHouse(this.random, street)) };
  }

  block(street: Street): Building {
    const block = this.#building(() => makeBlock(this.random, street));
    this.blocks.push(block);
    return block;
  }

  flatIn(building: Building): Home {
    const draw = (): Home => ({ building, flat: makeFlat(this.random, building) });
    return unused(this.#taken, draw, (home) => JSON.stringify(home));
  }

  phone(country: Country): Phone {
    return unused(this.#taken, () => makePhone(this.random, country));
  }

  /** At a provider, it differs from every other by more than dots and a tag. A company's need only differ. */
  mailbox(draw: () => string): string {
    return unused(this.#taken, draw, (email) =>
      email.endsWith(".example") ? email : email.replace("@googlemail", "@gmail").replace(/\+[^@]*|\./g, ""),
    );
  }

  /** The first three parts of an IPv4 address, which nobody else has. */
  subnet(): string {
    return unused(this.#taken, () => `10.${this.random.int(0, 255)}.${this.random.int(0, 255)}`);
  }

  homeIp(): string {
    return `${this.subnet()}.${this.random.int(1, 254)}`;
  }

  /** The /64 of a home line. Its devices choose the rest of the address. */
  homePrefix(): string {
    const group = (): string => this.random.int(1, 0xffff).toString(16);
    return unused(this.#taken, () => `2001:db8:${group()}:${group()}`);
  }

  /** One of the few addresses that a country's mobile carriers put everybody behind. */
  carrierIp(country: Country): string {
    let ips = this.#carrierIps.get(country);
    if (!ips) {
      const subnets = times(30, () => this.subnet());
      ips = times(CARRIER_IPS_PER_COUNTRY, () => `${this.random.pick(subnets)}.${this.random.int(1, 254)}`);
      this.#carrierIps.set(country, ips);
    }
    return this.random.pick(ips);
  }

  #building(draw: () => Building): Building {
    return unused(this.#taken, draw, ({ street, number }) => JSON.stringify([street, number]));
  }
}

export function ipWithin(random: Random, prefix: string): string {
  return [prefix, ...times(4, () => random.int(1, 0xffff).toString(16))].join(":");
}
