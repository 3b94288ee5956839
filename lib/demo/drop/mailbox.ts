import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packagePath } from "@/lib/platform/paths";

const PATIENCE_MS = 120_000;

export type Delivered = { to: string; otp?: string };

export type Mailbox = {
  port: number;
  /** How many mails have come, with a code or without. */
  received: () => number;
  /** The digits of the next code for this address, or undefined after two minutes. Call it before asking for one. */
  codeFor: (email: string) => Promise<string | undefined>;
  close: () => Promise<void>;
};

/** A real SMTP server on 127.0.0.1, which passes nothing on. Port 0 is any that is free. */
export async function openMailbox(wantedPort: number): Promise<Mailbox> {
  const worker = new Worker(packagePath("dist", "server", "mailbox-worker.js"), {
    workerData: wantedPort,
    execArgv: [],
  });
  const [port] = await once(worker, "message");
  const waiting = new Map<string, (otp?: string) => void>();
  let received = 0;
  worker.on("message", ({ to, otp }: Delivered) => {
    received++;
    if (otp) waiting.get(to)?.(otp);
  });
  return {
    port,
    received: () => received,
    codeFor: (email) =>
      new Promise((resolve) => {
        const settle = (otp?: string): void => {
          clearTimeout(late);
          waiting.delete(email);
          resolve(otp);
        };
        const late = setTimeout(settle, PATIENCE_MS);
        waiting.set(email, settle);
      }),
    async close() {
      for (const settle of waiting.values()) settle();
      await worker.terminate();
    },
  };
}
