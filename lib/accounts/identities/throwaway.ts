import mailchecker from "mailchecker";
import type { Contact } from "@/lib/base/contact";
import { settings } from "@/lib/shop/settings";
import { findAccount } from "./find-account";

/** Whether no account may take this contact. One that has it already keeps it. */
export async function isRefusedThrowaway(contact: Contact): Promise<boolean> {
  if (contact.kind !== "email") return false;
  const labels = contact.value.slice(contact.value.lastIndexOf("@") + 1).split(".");
  // Not the library's isValid, which has its own idea of an address's form.
  if (!labels.some((_, from) => mailchecker.blacklist().has(labels.slice(from).join(".")))) return false;
  return !(await settings()).allowThrowawayMail && !(await findAccount(contact));
}
