/** When a form was first sent, and when it was let in. */
export type Turn = { askedAt: number; servedAt: number };

/** The most people who asked later than somebody, and were served before them. */
export function mostOvertakers(turns: Turn[]): number {
  const served = turns.toSorted((a, b) => a.askedAt - b.askedAt).map(({ servedAt }) => servedAt);
  return served.reduce((most, own, index) => {
    let before = 0;
    for (let later = index + 1; later < served.length; later++) if ((served[later] as number) < own) before++;
    return Math.max(most, before);
  }, 0);
}
