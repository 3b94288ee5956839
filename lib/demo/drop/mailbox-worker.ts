import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { parentPort, workerData } from "node:worker_threads";
import { SMTPServer } from "smtp-server";
import type { Delivered } from "./mailbox";

// The crowd's mail server. It has a thread of its own, so that the crowd and the shop's mail do not wait for each other.

/** The text part of a code's mail has the digits on a line of their own. */
const OTP = /^(\d{6})\r$/m;

const server = new SMTPServer({
  disabledCommands: ["STARTTLS", "AUTH"],
  disableReverseLookup: true,
  // Mail for anybody else stays in the shop's outbox.
  onRcptTo: ({ address }, _, done) =>
    done(
      address.endsWith(".demo.example")
        ? undefined
        : Object.assign(new Error("A rehearsal takes only its own mail"), { responseCode: 450 }),
    ),
  onData: async (stream, { envelope }, done) => {
    const otp = OTP.exec(await text(stream).catch(() => ""))?.[1];
    for (const { address } of envelope.rcptTo)
      parentPort?.postMessage({ to: address, otp } satisfies Delivered);
    done();
  },
});
// Once it listens, an error is a shop that reset its connection.
server.on("error", (error) => {
  if (!server.server.listening) throw error;
});
server.listen(workerData, "127.0.0.1", () =>
  parentPort?.postMessage((server.server.address() as AddressInfo).port),
);
