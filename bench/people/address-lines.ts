import type { Random } from "@/chaos/random";
import type { Address } from "@/lib/base/address";
import { pickCommon } from "./draws";
import type { Building, Flat, Home } from "./places";

type Lines = { street: string; street2?: string };

function flatNumber({ flats }: Building, { floor, door }: Flat): string {
  if (flats === "3B") return floor + "ABCDEFGH".charAt(door - 1);
  return String(flats === "counted" ? (floor - 1) * 8 + door : floor * 100 + door);
}

function americanLines(random: Random, { building, flat }: Home): Lines {
  const street = `${building.number} ${building.street.name}`;
  if (!flat) return { street };
  const number = flatNumber(building, flat);
  if (building.flats === "room") {
    const hall = building.name ?? "";
    const room = random.pick([
      `${hall}, Room ${number}`,
      `${hall} ${number}`,
      `${number} ${hall}`,
      `Rm ${number} ${hall}`,
      `${hall.replace(" Hall", "")} #${number}`,
    ]);
    return pickCommon(random, [
      { street, street2: room },
      { street: room, street2: street },
      { street: `${street}, ${room}` },
      { street: room },
    ]);
  }
  const unit =
    pickCommon(random, ["Apt ", "#", "Apt. ", "Unit ", "Apartment ", "", "Apt #", "No. "]) + number;
  return random.chance(60) ? { street, street2: unit } : { street: street + random.pick([" ", ", "]) + unit };
}

function britishLines(random: Random, { building, flat }: Home): Lines {
  const street = `${building.number} ${building.street.name}`;
  if (!flat) return { street };
  const number = flatNumber(building, flat);
  const label = pickCommon(random, ["Flat ", "Flat ", "Apartment ", "Apt ", "Flat no. ", "Flt "]) + number;
  const unit = building.name ? `${random.chance(25) ? number : label} ${building.name}` : label;
  return pickCommon(random, [
    { street: unit, street2: street },
    { street: `${unit}, ${street}` },
    { street, street2: unit },
    building.name ? { street: unit, street2: building.street.name } : { street: `${number}/${street}` },
  ]);
}

function germanLines(random: Random, { building, flat }: Home, namesFlat: boolean): Lines {
  const street = `${building.street.name} ${building.number}`;
  if (!flat) return { street };
  // The name on the bell is enough, though a few add their floor, which their neighbours share.
  if (building.flats === "bell" && !namesFlat)
    return random.chance(12) ? { street, street2: `${flat.floor}. OG` } : { street };
  const [side, short] =
    [
      ["links", "li."],
      ["Mitte", "Mi."],
      ["rechts", "re."],
    ][flat.door - 1] ?? [];
  const unit =
    building.flats === "side"
      ? `${flat.floor}${random.pick([". OG", ".OG", ". Stock", ". Etage"])} ${random.chance(75) ? side : short}`
      : random.pick(["Whg. ", "Wohnung ", "WE ", "App. ", "Whg.-Nr. "]) + flatNumber(building, flat);
  if (!namesFlat && random.chance(25)) return { street };
  return random.chance(60)
    ? { street, street2: unit }
    : { street: street + random.pick([", ", " ", " / "]) + unit };
}

function chineseLines(random: Random, { building, flat }: Home, namesFlat: boolean): Lines {
  const road = `${building.street.name}${building.number}号`;
  if (!flat) return { street: road };
  const compound = pickCommon(random, [
    road + building.name,
    road + building.name,
    building.name ?? road,
    road,
  ]);
  // The courier leaves it at the compound's pickup point and sends a code to the phone.
  if (!namesFlat && random.chance(5))
    return { street: compound + random.pick(["菜鸟驿站", "快递柜", "门卫"]) };
  const room = flatNumber(building, flat);
  const stairs = building.flats === "towerAndStair";
  const tower =
    flat.tower + pickCommon(random, ["栋", "号楼", "幢", "#"]) + (stairs ? `${flat.stair}单元` : "");
  const unit = pickCommon(random, [
    `${tower}${room}室`,
    tower + room,
    [flat.tower, ...(stairs ? [flat.stair] : []), room].join("-"),
    `${tower}${flat.floor}楼${room}`,
  ]);
  return random.chance(20)
    ? { street: compound, street2: unit }
    : { street: compound + random.pick(["", "", " "]) + unit };
}

const LINES = { US: americanLines, GB: britishLines, DE: germanLines, CN: chineseLines };

/** A home, correctly written in one of the ways that its country has. Unless `namesFlat`, some leave the flat out. */
export function writeAddress(
  random: Random,
  home: Home,
  recipient: string,
  phone: string,
  namesFlat = false,
): Address {
  const { country, town, postcode, district } = home.building.street;
  return {
    recipient,
    phone,
    country,
    region: random.chance(20) ? town.regionInFull : town.region,
    city: town.city,
    postcode,
    ...(district && { district }),
    ...LINES[country](random, home, namesFlat),
  };
}
