import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { reviseAccount } from "@/lib/accounts/sessions";
import { countUnsentMail } from "@/lib/infra/mail";
import { until } from "./sales";
import { makeShoppers } from "./shoppers";

export function drained() {
  return until(async () => (await countUnsentMail()) === 0);
}

/** Logged-in shoppers whose emails can receive mail. */
export async function mailable(count: number, fields = {}) {
  const shoppers = await makeShoppers(count);
  for (const shopper of shoppers) {
    shopper.email = `${randomUUID()}@shop.example`;
    const data = { email: shopper.email, ...fields };
    await reviseAccount(shopper.id, (tx) => tx.user.updateMany({ where: { id: shopper.id }, data }));
  }
  return shoppers;
}

/** Another URL for a database, which `cut` takes away. */
export async function relayTo(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = { port: Number(url.port), host: url.hostname, noDelay: true };
  const sockets: Socket[] = [];
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect(target);
    sockets.push(near);
    near.on("error", () => {}).on("close", () => far.destroy());
    far.on("error", () => {}).on("close", () => near.destroy());
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.port = String((server.address() as AddressInfo).port);
  const cut = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { url: url.href, cut };
}
