import { askProvider } from "./ask-provider";
import { providersSetUp } from "./providers/registry";

/** Asks each provider for a payment that does not exist. "No such payment" shows that it answers and takes the key. */
export async function failingProviders(): Promise<string[]> {
  const problems = providersSetUp().map(async (provider) => {
    const { fault } = await askProvider(provider, "click", () => provider.read("health_check"));
    return !fault || fault.kind === "refused" || fault.kind === "limited"
      ? []
      : `${provider.label}: ${fault.message}`;
  });
  return (await Promise.all(problems)).flat();
}
