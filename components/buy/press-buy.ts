/** The shop's processes may disagree about the instant at which a fair start closes, but not for long. */
const MAX_SENDS = 6;
const WAIT_MS = 200;

type Send = () => Promise<{ code: string } | undefined>;

/** One press in a fair start: it enters or it buys, and does the other if the shop's clock says so. */
export async function pressBuy(ways: { enter: Send; buy: Send }, entersFirst: boolean): Promise<void> {
  let enters = entersFirst;
  for (let sends = 0; sends < MAX_SENDS; sends++) {
    if (sends > 1) await new Promise((resolve) => setTimeout(resolve, WAIT_MS * sends));
    const answer = await (enters ? ways.enter() : ways.buy());
    if (answer?.code !== (enters ? "IN_STOCK" : "DRAW_ONLY")) return;
    enters = !enters;
  }
}
