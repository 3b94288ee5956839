/** Where a code can be sent: an email in its normal form, or a phone in E.164. */
export type Contact = { kind: "email" | "phone"; value: string };
