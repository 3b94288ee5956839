import { OperatorError } from "@/lib/base/operator-error";
import { requireDemo } from "@/lib/cli/demo-shoppers";
import { withShop } from "@/lib/cli/environment";
import { PROGRAM } from "@/lib/cli/program";
import { readCount } from "@/lib/cli/read-count";
import { config, localUrl } from "@/lib/platform/config";
import { stopRequested } from "@/lib/server/process/signals";
import { rehearseDrop } from "./drop";
import { rehearseRush } from "./rush";

const MAX_SHOPPERS = 100_000;
/** Each holds a connection, at both of its ends. */
const MAX_STRANGERS = 10_000;
const MAX_SECONDS = 120;
const MAX_MINUTES = 5;
const PROBE_MS = 5000;
const LOOPBACK_URL = /^http:\/\/(localhost|\[::1\]|127(\.\d+){3}):/;

type Typed = { shoppers?: string; units?: string; drop?: boolean; passwords?: boolean; seconds?: string };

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

function endSignal(): AbortSignal {
  const end = new AbortController();
  const stop = (why: string): void => end.abort(new OperatorError(why));
  stopRequested().then(() => stop("The rehearsal was stopped."));
  setTimeout(
    stop,
    MAX_MINUTES * 60_000,
    `The rehearsal ran out of its ${MAX_MINUTES} minutes. See the shop's log, or try fewer --shoppers.`,
  );
  return end.signal;
}

export function rehearse({ drop, passwords = false, ...typed }: Typed): Promise<void> {
  const example = drop
    ? "rehearse --drop --shoppers 2000 --units 500 --seconds 20"
    : "rehearse --shoppers 20000 --units 500";
  const max = drop ? MAX_STRANGERS : MAX_SHOPPERS;
  const shoppers = readCount(typed.shoppers ?? (drop ? "2000" : "5000"), {
    name: "--shoppers",
    max,
    example,
  });
  const units = readCount(typed.units ?? (drop ? "500" : "1000"), { name: "--units", max, example });
  const seconds = readCount(typed.seconds ?? "20", { name: "--seconds", max: MAX_SECONDS, example });
  return withShop(async () => {
    requireDemo("a rehearsal");
    const plan = { url: await findRunningShop(), shoppers, units, signal: endSignal() };
    await (drop ? rehearseDrop({ ...plan, seconds, passwords }) : rehearseRush(plan));
  });
}
