import { setTimeout as sleep } from "node:timers/promises";
import { OperatorError } from "@/lib/base/operator-error";
import { Crowd, hasManyAddresses } from "@/lib/demo/crowd";
import { clearRehearsal, openRehearsalSale, unitsSold } from "@/lib/demo/rehearsal";
import { demoShoppers } from "@/lib/demo/shoppers";
import { config, localUrl } from "@/lib/platform/config";
import { stopRequested } from "@/lib/server/process/signals";
import { printVerdict } from "./audit";
import { requireDemo } from "./demo-shoppers";
import { report, withShop } from "./environment";
import { PROGRAM } from "./program";
import { progress } from "./progress";
import { readCount } from "./read-count";
import { rehearsalReport } from "./rehearsal-report";

const MAX_SHOPPERS = 100_000;
const MAX_MINUTES = 5;
const PROBE_MS = 5000;
/** Every process reads the sales twice a second. */
const SPREAD_MS = 1500;
const LOOPBACK_URL = /^http:\/\/(localhost|\[::1\]|127(\.\d+){3}):/;

type Plan = { url: string; shoppers: number; units: number; signal: AbortSignal };

async function findRunningShop(): Promise<string> {
  const url = localUrl(config());
  if (!LOOPBACK_URL.test(url)) {
    throw new OperatorError(
      "A rehearsal calls only this machine's loopback address. Start the demo shop, and rehearse, without HOST or with HOST=0.0.0.0.",
    );
  }
  const probe = await fetch(`${url}/readyz`, {
    redirect: "error",
    signal: AbortSignal.timeout(PROBE_MS),
  }).catch(() => undefined);
  if (probe?.ok) return url;
  throw new OperatorError(
    `The demo shop is not running at ${url}. Start it in another terminal with \`${PROGRAM} start\`, or give this command the shop's PORT.`,
  );
}

async function play({ url, shoppers, units, signal }: Plan): Promise<void> {
  const sale = await openRehearsalSale(units);
  const spread = sleep(SPREAD_MS);
  const crowd = new Crowd({ url, ...sale, signal });
  const emails: string[] = [];
  const cookies: string[] = [];
  try {
    const made = progress("Making shoppers", shoppers);
    for await (const chunk of demoShoppers(shoppers)) {
      emails.push(...chunk.map(({ email }) => email));
      cookies.push(...chunk.map(({ cookie }) => cookie));
      made(chunk.length);
      signal.throwIfAborted();
    }
    // One goes ahead, so that no crowd is sent to another program that has the port.
    if ((await crowd.arrive(cookies.slice(0, 1))) === 0) {
      throw new OperatorError(
        `What runs at ${url} is not this demo shop. Give this command the shop's PORT.`,
      );
    }
    await spread;
    await crowd.arrive(cookies, progress("Opening the page", shoppers));
    signal.throwIfAborted();
    const told = await crowd.rush(cookies, progress("Buying", shoppers));
    signal.throwIfAborted();

    const sold = await unitsSold(sale.saleId);
    console.log(rehearsalReport({ units, sold, told, retries: crowd.retries }));
    process.stdout.write("The audit: ");
    await printVerdict();
    const winners = told.filter(({ code }) => code === "OK").length;
    if (told.some(({ code }) => code === "NO_ANSWER"))
      throw new OperatorError("Some shoppers got no answer. See the shop's log, or try fewer --shoppers.");
    if (winners !== sold || sold !== Math.min(units, shoppers)) {
      throw new OperatorError(
        "The sale did not sell as it should. If nobody else bought in it or changed it, see the shop's log.",
      );
    }
  } finally {
    crowd.leave();
    report("Clearing the rehearsal away; its sale stays in the console, ended");
    await clearRehearsal(sale.saleId, emails);
  }
}

export function rehearse(typed: { shoppers: string; units: string }): Promise<void> {
  const example = "rehearse --shoppers 20000 --units 500";
  const shoppers = readCount(typed.shoppers, { name: "--shoppers", max: MAX_SHOPPERS, example });
  const units = readCount(typed.units, { name: "--units", max: MAX_SHOPPERS, example });
  return withShop(async () => {
    requireDemo("a rehearsal");
    const url = await findRunningShop();
    if (!hasManyAddresses(url)) {
      report(
        "Here the whole crowd comes from one address, which the shop slows down. For true figures, start the shop with ADDRESS_RATE_LIMIT=1000000",
      );
    }
    const end = new AbortController();
    const stop = (why: string): void => end.abort(new OperatorError(why));
    stopRequested().then(() => stop("The rehearsal was stopped."));
    setTimeout(
      stop,
      MAX_MINUTES * 60_000,
      `The rehearsal ran out of its ${MAX_MINUTES} minutes. See the shop's log, or try fewer --shoppers.`,
    );
    await play({ url, shoppers, units, signal: end.signal });
  });
}
