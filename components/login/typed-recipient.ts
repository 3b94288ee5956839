import { recall, remember } from "@/components/buy/tab-storage";

// Whoever turns from a code to a password does not type their email twice.

const SLOT = "passwordEmail";

/** The email or phone in the code form inside `frame`, at either of its steps. */
export function typedRecipient(frame: Element | null): string {
  return frame?.querySelector<HTMLInputElement>("[data-recipient]")?.value.trim() ?? "";
}

/** For the password form of the next page. */
export function handOnRecipient(email: string): void {
  remember(SLOT, { email });
}

export function takeHandedRecipient(): string {
  const handed = recall<{ email: string }>(SLOT);
  remember(SLOT, undefined);
  return handed?.email ?? "";
}
