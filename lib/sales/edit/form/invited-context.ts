import { localCountries } from "@/lib/accounts/identities/read-contact";
import { readEmail } from "@/lib/accounts/read-email";
import { smsIsOn } from "@/lib/platform/mail";
import type { ListContext } from "./invited-list";

/** What reading a list needs to know of this shop. `storedLists` are those that the sale has already. */
export async function invitedContext(storedLists: string[]): Promise<ListContext> {
  return {
    countries: await localCountries(),
    smsIsOn: smsIsOn(),
    stored: new Set(storedLists.flatMap((list) => list.split("\n"))),
    isKnown: async (email) => (await readEmail(email)) !== undefined,
  };
}
