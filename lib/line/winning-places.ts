/** Even where there is one unit, so many have a fair chance of it. */
const MIN_RESERVES = 10;

/** How many tickets the units reach, given their quantities in drawn order, and how many follow on the reserve list. */
export function winningPlaces(quantities: number[], units: number): { winners: number; reserves: number } {
  let winners = 0;
  for (let left = units; left > 0 && winners < quantities.length; winners++)
    left -= quantities[winners] as number;
  return { winners, reserves: Math.min(Math.max(winners, MIN_RESERVES), quantities.length - winners) };
}
