import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { until } from "./sales";

type Received = ParsedMail & { recipients: string[]; link: string };

export type Smtp = Awaited<ReturnType<typeof startSmtp>>;

const LOGIN = { username: "sales@shop.example", password: "p@ss word" };

function refusal(responseCode: number | undefined) {
  return responseCode ? Object.assign(new Error("Refused by the test"), { responseCode }) : undefined;
}

/** A real SMTP server that wants a login, and keeps what it accepts. */
export async function startSmtp() {
  const inbox: Received[] = [];
  /** Every recipient that was named, accepted or not. */
  const tried: { address: string; at: number }[] = [];
  /** The codes with which the next tries of a sender or recipient are refused. */
  const refusals = new Map<string, number[]>();
  let open: Promise<void> | undefined;
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _, done) =>
      username === LOGIN.username && password === LOGIN.password
        ? done(null, { user: username })
        : done(refusal(535)),
    onMailFrom: ({ address }, _, done) => done(refusal(refusals.get(address)?.shift())),
    onRcptTo: async ({ address }, _, done) => {
      tried.push({ address, at: Date.now() });
      await open;
      done(refusal(refusals.get(address)?.shift()));
    },
    onData: async (stream, { envelope }, done) => {
      const mail = await simpleParser(stream);
      const recipients = envelope.rcptTo.map(({ address }) => address);
      inbox.push({ ...mail, recipients, link: /^http\S+$/m.exec(mail.text ?? "")?.[0] ?? "" });
      done();
    },
  });
  // A shop that stops resets its connections.
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.server.address() as AddressInfo;
  const to = (email: string) => inbox.filter(({ recipients }) => recipients.includes(email));
  return {
    url: `smtp://${encodeURIComponent(LOGIN.username)}:${encodeURIComponent(LOGIN.password)}@127.0.0.1:${port}`,
    sender: LOGIN.username,
    inbox,
    tried,
    refusals,
    to,
    /** Waits for an address's first, second or later mail. */
    mailTo: (email: string, nth = 1) => until(() => to(email)[nth - 1]),
    /** Answers no recipient until the function that it returns is called. */
    stall() {
      let resume = () => {};
      open = new Promise((resolve) => (resume = resolve));
      return resume;
    },
    stop: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
