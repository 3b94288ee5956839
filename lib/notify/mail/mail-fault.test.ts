import { expect, test } from "vitest";
import type { Fault } from "@/lib/notify/channels/delivery";
import { mailFault } from "./mail-fault";

const RCPT = "RCPT TO";

const REPLIES: Record<Fault, [server: string, command: string, response: string][]> = {
  recipient: [
    [
      "Postfix",
      RCPT,
      "550 5.1.1 <a@b.example>: Recipient address rejected: User unknown in virtual mailbox table",
    ],
    ["Postfix", RCPT, "550 5.1.1 <sender@b.example>: Recipient address rejected: User unknown"],
    ["Postfix", RCPT, "550 5.1.2 <a@b.example>: Recipient address rejected: Domain not found"],
    ["Postfix", RCPT, "501 5.1.3 Bad recipient address syntax"],
    [
      "Postfix",
      RCPT,
      "556 5.1.10 <a@b.example>: Recipient address rejected: Domain b.example does not accept mail",
    ],
    ["Postfix", RCPT, "552 5.2.2 <a@b.example>: Recipient address rejected: Mailbox is full"],
    ["Exim", RCPT, "550 No Such User Here"],
    ["Exim", RCPT, "550 Unknown user"],
    ["Gmail", RCPT, "550-5.1.1 The email account that you tried to reach does not exist.\n550 5.1.1 - gsmtp"],
    ["Gmail", RCPT, "550 5.2.1 The email account that you tried to reach is disabled."],
    ["Microsoft 365", RCPT, "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found"],
    ["QQ", RCPT, "550 Mailbox not found."],
    ["QQ", RCPT, "501 Bad address syntax."],
    [
      "QQ",
      "DATA",
      "550 The recipient may contain a non-existent account, please check the recipient address.",
    ],
    ["163", RCPT, "550 User not found: a@163.com"],
  ],
  recipientForNow: [
    ["Postfix", RCPT, "450 4.1.2 <a@b.example>: Recipient address rejected: Domain not found"],
    ["Gmail", RCPT, "452 4.2.2 The email account that you tried to reach is over quota."],
  ],
  unclear: [
    ["Postfix", RCPT, "553 5.7.1 <s@shop.example>: Sender address rejected: not owned by user shop"],
    [
      "Postfix",
      RCPT,
      "550 5.1.0 <s@shop.example>: Sender address rejected: User unknown in virtual mailbox table",
    ],
    ["Postfix", RCPT, "554 5.7.1 <a@b.example>: Relay access denied"],
    ["Postfix", RCPT, "554 5.7.1 <a@b.example>: Recipient address rejected: Access denied"],
    ["Postfix", "DATA", "554 5.7.1 Spam message rejected"],
    ["Exim", RCPT, "550 relay not permitted"],
    [
      "Exim",
      RCPT,
      "550-Verification failed for <s@shop.example>\n550-No Such User Here\n550 Sender verify failed",
    ],
    // Also what it says when its own route to the outside is wrong.
    ["Exim", RCPT, "550 Unrouteable address"],
    ["Exim", "DATA", "550 This message was classified as SPAM and may not be delivered"],
    ["Gmail", "DATA", "550-5.4.5 Daily user sending limit exceeded.\n550 5.4.5 - gsmtp"],
    ["Gmail", "DATA", "550 5.7.26 This mail has been blocked because the sender is unauthenticated."],
    ["Microsoft 365", RCPT, "550 5.7.64 TenantAttribution; Relay Access Denied"],
    ["Microsoft 365", RCPT, "550 5.4.1 Recipient address rejected: Access denied."],
    ["Microsoft 365", "DATA", "550 5.1.8 Access denied, bad outbound sender"],
    ["Microsoft 365", "DATA", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"],
    [
      "Microsoft 365",
      "DATA",
      "554 5.2.252 SendAsDenied; a@shop.example not allowed to send as s@shop.example",
    ],
    ["SES", "DATA", "554 Message rejected: Email address is not verified."],
    ["QQ", RCPT, "550 Mailbox unavailable or access denied"],
    ["QQ", "DATA", "550 Mail content denied."],
    ["QQ", "DATA", "550 Sender frequency limited."],
    ["163", "DATA", "554 DT:SPM 163 smtp1"],
    ["any", RCPT, "550 Blocked: 5.1.1.7 is on a block list"],
    ["any", RCPT, "550"],
  ],
  deferred: [
    ["Postfix", RCPT, "450 4.1.8 <s@shop.example>: Sender address rejected: Domain not found"],
    ["Postfix", RCPT, "450 4.2.0 <a@b.example>: Recipient address rejected: Greylisted"],
    ["SES", "DATA", "454 Throttling failure: Daily message quota exceeded"],
    ["any", "CONN", "421 4.3.2 Service not available"],
    ["Postfix", "MAIL FROM", "450 4.7.1 Error: too much mail from 192.0.2.1"],
  ],
  server: [
    ["Gmail", "AUTH PLAIN", "454 4.7.0 Too many login attempts, please try again later."],
    ["Gmail", "AUTH PLAIN", "535 5.7.8 Username and Password not accepted."],
    ["Microsoft 365", "MAIL FROM", "530 5.7.57 Client not authenticated to send mail."],
    ["163", "MAIL FROM", "553 Mail from must equal authorized user"],
    ["any", "MAIL FROM", "550 5.1.1 User unknown"],
  ],
};

const rows = Object.entries(REPLIES).flatMap(([fault, replies]) => replies.map((reply) => [fault, ...reply]));

test.each(rows)("%s: %s answers %s with %j", (fault, _server, command, response) => {
  expect(mailFault({ command, response })).toBe(fault);
});

test("an error without a reply is the server's", () => {
  expect(mailFault(new Error("connect ECONNREFUSED"))).toBe("server");
});
