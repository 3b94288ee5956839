import type { Fault } from "@/lib/notify/channels/delivery";

/** What nodemailer adds to an error: the server's reply, and the command that it answered. */
export type SmtpError = NodeJS.ErrnoException & { response?: string; command?: string };

/** The subject and detail of an enhanced status code (RFC 3463). X.Y.0 means "other", and so says nothing. */
const STATUS = /^\d{3}[ -]#?[45]\.(\d{1,3}\.[1-9]\d{0,2})\b/;
/** No such mailbox, no such domain, bad syntax, moved away, and a domain that takes no mail (RFC 7505). */
const BAD_ADDRESS = ["1.1", "1.2", "1.3", "1.6", "1.10"];
/** Disabled, and full. After DATA these can mean the sender's own mailbox, as at Microsoft 365. */
const BAD_MAILBOX = ["2.1", "2.2"];
/** Exim, QQ and 163 give no status code, and 550 alone also stands for relaying, quotas and spam. */
const BAD_ADDRESS_WORDS =
  /\b(?:no such (?:user|mailbox)|unknown user|user unknown|(?:user|mailbox) not (?:found|exist)|non-existent account|bad address syntax)\b/i;
/** Servers that check the sender only at RCPT TO use the same words for it. */
const SENDER_WORDS = /\b(?:sender|mail from)\b/i;
/** Replies quote addresses, whose owners choose what words are in them. */
const ADDRESS = /\S*@\S*/g;

function blamesRecipient(response: string, command: string): boolean {
  const words = response.replace(ADDRESS, "");
  if (SENDER_WORDS.test(words)) return false;
  const status = STATUS.exec(response)?.[1];
  if (!status) return BAD_ADDRESS_WORDS.test(words);
  return BAD_ADDRESS.includes(status) || (command === "RCPT TO" && BAD_MAILBOX.includes(status));
}

/** The recipient is blamed only when the reply leaves no doubt, because that costs them the mail. */
export function mailFault(error: unknown): Fault {
  const { response = "", command = "", code } = error as SmtpError;
  const passing = response.startsWith("4");
  // Nodemailer would not put the address on the wire.
  if (command === "API" && code === "EENVELOPE") return "unclear";
  if (command !== "RCPT TO" && command !== "DATA")
    return passing && /^(?:CONN|EHLO|MAIL FROM)$/.test(command) ? "deferred" : "server";
  if (blamesRecipient(response, command)) return passing ? "recipientForNow" : "recipient";
  return passing ? "deferred" : "unclear";
}
