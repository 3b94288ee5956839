import { setTimeout as sleep } from "node:timers/promises";
import { OperatorError } from "@/lib/base/operator-error";
import { report } from "@/lib/cli/environment";
import { clearRehearsal } from "@/lib/demo/clear-rehearsal";
import { Crowd } from "@/lib/demo/crowd";
import { openRehearsalSale, type RehearsalSale } from "@/lib/demo/rehearsal";
import { demoShoppers } from "@/lib/demo/shoppers";

/** Every process reads the sales twice a second. */
const SPREAD_MS = 1500;

export type Plan = { url: string; shoppers: number; units: number; signal: AbortSignal };

/** The accounts that have one of `emails` by the end are cleared away. */
export type Stage = { sale: RehearsalSale; emails: string[] };

/** One shopper goes ahead, so that no crowd is sent to another program that has the port. */
async function checkShop({ url, signal }: Plan, { sale, emails }: Stage): Promise<void> {
  const scouts = new Crowd({ url, ...sale, signal });
  for await (const chunk of demoShoppers(1)) {
    emails.push(...chunk.map(({ email }) => email));
    const known = await scouts.arrive(chunk.map(({ cookie }) => cookie)).finally(() => scouts.leave());
    signal.throwIfAborted();
    if (known === 0)
      throw new OperatorError(
        `What runs at ${url} is not this demo shop. Give this command the shop's PORT.`,
      );
  }
}

/** Opens a sale for `play`, and clears it away however that ends. */
export async function onStage(plan: Plan, play: (stage: Stage) => Promise<void>): Promise<void> {
  const stage: Stage = { sale: await openRehearsalSale(plan.units), emails: [] };
  try {
    await sleep(SPREAD_MS);
    await checkShop(plan, stage);
    await play(stage);
  } finally {
    report("Clearing the rehearsal away; its sale stays in the console, ended");
    await clearRehearsal(stage.sale.saleId, stage.emails);
  }
}

export function checkSold({ units, shoppers }: Plan, sold: number, winners: number): void {
  if (winners === sold && sold === Math.min(units, shoppers)) return;
  throw new OperatorError(
    "The sale did not sell as it should. If nobody else bought in it or changed it, see the shop's log.",
  );
}
