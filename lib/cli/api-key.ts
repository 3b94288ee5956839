import { apiKeyNameField, createApiKey, MAX_API_KEY_NAME_LENGTH } from "@/lib/accounts/api-keys";
import { OperatorError } from "@/lib/base/operator-error";
import { report, withShopOrNew } from "./environment";
import { PROGRAM } from "./program";

export function apiKeyCreate(typedName: string): Promise<void> {
  const name = apiKeyNameField.safeParse(typedName).data;
  if (!name) {
    throw new OperatorError(
      `A key's name is one line of 1 to ${MAX_API_KEY_NAME_LENGTH} characters, as in: ${PROGRAM} api-key create checkout`,
    );
  }
  return withShopOrNew(async () => {
    console.log(await createApiKey(name, "cli"));
    report("Send it as `Authorization: Bearer KEY`. It is not shown again.");
  });
}
