import type { Home } from "./home";
import { isSpeltAlike } from "./reading/spelling";

/** The shortest that is taken for a real one. */
const PHONE_DIGITS = 6;

function agree(a: string, b: string): boolean {
  return a === b || a === "" || b === "";
}

/** A made-up word before the name makes no other street. */
function isSameStreet(a: Home, b: Home): boolean {
  if (!agree(a.kind, b.kind) || !agree(a.compass, b.compass)) return false;
  const shared = Math.min(a.street.length, b.street.length);
  return [0, -shared].some((from) =>
    isSpeltAlike(a.street.slice(from).join(""), b.street.slice(from).join("")),
  );
}

function isSameArea(a: Home, b: Home): boolean {
  const sameCity = isSpeltAlike(a.city, b.city);
  if (a.country === "CN") return sameCity && agree(a.area, b.area);
  // A large city has several streets of one name, and a town several names.
  return a.area && b.area ? a.area === b.area : sameCity;
}

function hasSameStreetAndNumber(a: Home, b: Home): boolean {
  return a.country === b.country && a.number === b.number && isSameStreet(a, b);
}

export function isSameBuilding(a: Home, b: Home): boolean {
  return hasSameStreetAndNumber(a, b) && isSameArea(a, b);
}

/** A numbered door is the same flat with or without its floor. "Left" is not. */
function isSameFlat(a: Home, b: Home): boolean {
  if (a.door !== b.door || a.block !== b.block) return false;
  return /\d/.test(a.door) ? agree(a.floor, b.floor) : a.floor === b.floor;
}

/** In either order, and with an initial for one of the two names. */
function isSameName({ name: a }: Home, { name: b }: Home): boolean {
  if (a.length !== b.length || a.length === 0) return false;
  return [b, b.toReversed()].some((other) => {
    const pairs = a.map((word, index) => [word, other[index] as string] as const);
    const alike = pairs.filter(([x, y]) => isSpeltAlike(x, y) && x.length > 1).length;
    const initials = pairs.filter(([x, y]) => (x.length === 1 || y.length === 1) && x[0] === y[0]).length;
    return alike > 0 && alike + initials === a.length;
  });
}

function isSamePhone({ phone: a }: Home, { phone: b }: Home): boolean {
  return Math.min(a.length, b.length) >= PHONE_DIGITS && (a.endsWith(b) || b.endsWith(a));
}

function hasChineseRoom({ country, door }: Home): boolean {
  return country === "CN" && door !== "";
}

/** A Chinese home goes by its road and number, or by its estate's name. The room and the phone say that the two are one. */
function isSameRoomAndPhone(a: Home, b: Home): boolean {
  return hasChineseRoom(a) && hasChineseRoom(b) && isSameArea(a, b) && isSameFlat(a, b) && isSamePhone(a, b);
}

/** The same dwelling, or the same building with the same recipient or phone. */
export function isSameHousehold(a: Home, b: Home): boolean {
  if (!hasSameStreetAndNumber(a, b)) return isSameRoomAndPhone(a, b);
  const sameArea = isSameArea(a, b);
  if (sameArea && isSameFlat(a, b)) return true;
  // For the same person, a changed postcode does not make it another building.
  if (!sameArea && a.city !== b.city) return false;
  // The halls of a campus share one street address, and have many namesakes between them.
  return isSamePhone(a, b) || (agree(a.block, b.block) && isSameName(a, b));
}

/** Two homes of one household share at least one of these, and few others do. So they serve as an index. */
export function lookupKeys(home: Home): string[] {
  const { country, city, area, street, number, block, door, name, phone } = home;
  const initials = name.map((word) => (name.length > 1 ? word[0] : word.slice(0, 3))).sort();
  const dwelling = `${street.at(-1)?.[0]} ${block} ${door}`;
  const phoneEnd = phone.slice(-PHONE_DIGITS);
  const inBuilding = [
    `city ${city.slice(0, 2)} ${dwelling}`,
    ...(area && country !== "CN" ? [`area ${area} ${dwelling}`] : []),
    `name ${initials}`,
    `phone ${phoneEnd}`,
  ].map((key) => `${country} ${number} ${key}`);
  return hasChineseRoom(home) ? [...inBuilding, `${country} room ${door} ${phoneEnd}`] : inBuilding;
}
