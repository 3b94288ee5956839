import { askProvider } from "./ask-provider";
import type { PaymentProvider } from "./providers/provider";
import { providersSetUp } from "./providers/registry";

/** Asks for a payment that does not exist. "No such payment" shows that the provider answers and takes the key. */
async function probe(provider: PaymentProvider): Promise<void> {
  await provider.read("health_check").catch((error) => {
    if (provider.faultOf(error).kind !== "refused") throw error;
  });
}

/** Each with its name and its own words for the fault. */
export async function failingProviders(): Promise<string[]> {
  const problems = providersSetUp().map(async (provider) => {
    const { fault } = await askProvider(provider, "click", () => probe(provider));
    return !fault || fault.kind === "limited" ? [] : `${provider.label}: ${fault.message}`;
  });
  return (await Promise.all(problems)).flat();
}
