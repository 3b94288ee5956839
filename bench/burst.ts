import { once } from "node:events";
import { connect, type Socket } from "node:net";

// wrk cannot send exactly one request on each connection, and an HTTP client would cost more than the shop.

export type BurstAnswer = { status: number; text: string; ms: number };

const OPENED_AT_ONCE = 200;
const GIVE_UP_MS = 120_000;

function exchange(socket: Socket, request: string, since: number): Promise<BurstAnswer> {
  return new Promise((resolve) => {
    let text = "";
    const finish = (status: number): void => {
      socket.removeAllListeners("data").removeAllListeners("close");
      resolve({ status, text, ms: performance.now() - since });
    };
    socket.on("close", () => finish(0));
    socket.on("data", (chunk: Buffer) => {
      text += chunk.toString("latin1");
      // Every answer here is one JSON object, whole or in chunks.
      if (/\r\n\r\n\{.*\}$|\r\n0\r\n\r\n$/.test(text)) finish(Number(text.slice(9, 12)));
    });
    socket.write(request);
  });
}

/** Each client connects and sends its `first` request at leisure. Then all send their `second` at the same moment. */
export async function burst(
  url: string,
  clients: { first: string; second: string }[],
): Promise<BurstAnswer[]> {
  const sockets: Socket[] = [];
  try {
    for (let start = 0; start < clients.length; start += OPENED_AT_ONCE) {
      const opening = clients.slice(start, start + OPENED_AT_ONCE).map(async ({ first }) => {
        const socket = connect({ port: Number(new URL(url).port), host: "127.0.0.1", noDelay: true });
        sockets.push(socket);
        await once(socket, "connect");
        socket.on("error", () => {}).setTimeout(GIVE_UP_MS, () => socket.destroy());
        await exchange(socket, first, 0);
      });
      await Promise.all(opening);
    }
    const since = performance.now();
    return await Promise.all(
      clients.map(({ second }, index) => exchange(sockets[index] as Socket, second, since)),
    );
  } finally {
    for (const socket of sockets) socket.destroy();
  }
}
