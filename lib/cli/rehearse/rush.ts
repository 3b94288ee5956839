import { OperatorError } from "@/lib/base/operator-error";
import { printVerdict } from "@/lib/cli/audit";
import { report } from "@/lib/cli/environment";
import { progress } from "@/lib/cli/progress";
import { Crowd, hasManyAddresses } from "@/lib/demo/crowd";
import { unitsSold } from "@/lib/demo/rehearsal";
import { demoShoppers } from "@/lib/demo/shoppers";
import { rushReport } from "./report";
import { checkSold, onStage, type Plan, type Stage } from "./stage";

async function play(plan: Plan, { sale, emails }: Stage, crowd: Crowd): Promise<void> {
  const { shoppers, units, signal } = plan;
  const cookies: string[] = [];
  const made = progress("Making shoppers", shoppers);
  for await (const chunk of demoShoppers(shoppers)) {
    emails.push(...chunk.map(({ email }) => email));
    cookies.push(...chunk.map(({ cookie }) => cookie));
    made(chunk.length);
    signal.throwIfAborted();
  }
  await crowd.arrive(cookies, progress("Opening the page", shoppers));
  signal.throwIfAborted();
  const told = await crowd.rush(cookies, progress("Buying", shoppers));
  signal.throwIfAborted();

  const sold = await unitsSold(sale.saleId);
  console.log(rushReport({ units, sold, told, retries: crowd.retries }));
  process.stdout.write("The audit: ");
  await printVerdict();
  if (told.some(({ code }) => code === "NO_ANSWER"))
    throw new OperatorError("Some shoppers got no answer. See the shop's log, or try fewer --shoppers.");
  checkSold(plan, sold, told.filter(({ code }) => code === "OK").length);
}

/** Shoppers who are logged in already all press Buy at one moment. */
export function rehearseRush(plan: Plan): Promise<void> {
  const { url, signal } = plan;
  if (!hasManyAddresses(url)) {
    report(
      "Here the whole crowd comes from one address, which the shop slows down. For true figures, start the shop with ADDRESS_RATE_LIMIT=1000000",
    );
  }
  return onStage(plan, (stage) => {
    const crowd = new Crowd({ url, ...stage.sale, signal });
    return play(plan, stage, crowd).finally(() => crowd.leave());
  });
}
