/** Sent with every try of one form, so that a try after a lost answer makes nothing a second time. */
export function newFormKey(): string {
  // Not randomUUID, which plain-http origins lack.
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
