import type { Home } from "@/lib/households/home";
import { isSameBuilding } from "@/lib/households/same-household";

/** How many similar addresses a new spelling is compared with. */
const MAX_COMPARED = 20;

/** Gives all spellings of a building one number. */
export class Buildings {
  readonly #bySpelling = new Map<string, number>();
  readonly #similar = new Map<string, { home: Home; number: number }[]>();

  numberOf(home: Home): number {
    const { country, city, area, street, kind, compass, number } = home;
    const spelling = [country, city, area, street.join(" "), kind, compass, number].join();
    const known = this.#bySpelling.get(spelling);
    if (known !== undefined) return known;

    const key = [country, number, city[0], street.at(-1)?.[0]].join();
    const similar = this.#similar.get(key) ?? [];
    const same = similar.find((other) => isSameBuilding(other.home, home));
    const building = same ?? { home, number: this.#bySpelling.size };
    if (!same) this.#similar.set(key, similar.slice(1 - MAX_COMPARED).concat(building));
    this.#bySpelling.set(spelling, building.number);
    return building.number;
  }
}
