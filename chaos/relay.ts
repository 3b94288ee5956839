import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";

/** cut: both ends are closed in place of the reply. hang: the connection stays open, and nothing passes any more. */
type Effect = "cut" | "hang" | "none";

/** `earlier` is what the same connection sent since its transaction began. */
type Trap = { matches: (sent: string, earlier: string) => boolean; effect: Effect; sprung: () => void };

/** Stands between one instance and one server, to break their connections at a chosen moment. */
export class Relay {
  readonly url: string;
  /** Changes what the instance sends, to take a guard away. */
  rewrite: (sent: Buffer, earlier: string) => Buffer = (sent) => sent;
  readonly #server = createServer((client) => this.#join(client));
  readonly #sockets = new Set<Socket>();
  #target: string;
  #trap: Trap | undefined;

  constructor(
    serverUrl: string,
    private readonly path: string,
  ) {
    const url = new URL(serverUrl);
    this.#target = url.searchParams.get("socket") as string;
    url.searchParams.set("socket", path);
    this.url = url.href;
  }

  async listen(): Promise<this> {
    await once(this.#server.listen(this.path), "listening");
    return this;
  }

  /** As a failover moves a name: new connections reach this server, and open ones stay where they are. */
  pointAt(serverUrl: string): void {
    this.#target = new URL(serverUrl).searchParams.get("socket") as string;
  }

  /** `sprung` runs at the instant that the next matching message has been passed on, before its reply. */
  trap(trap: Trap): void {
    this.#trap = trap;
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #join(client: Socket): void {
    const server = connect(this.#target);
    let effect: Effect = "none";
    let earlier = "";
    for (const socket of [client, server]) {
      this.#sockets.add(socket);
      socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket));
    }
    client.on("close", () => server.destroy());
    server.on("close", () => effect === "hang" || client.destroy());
    server.on("data", (reply) => {
      if (effect === "none") client.write(reply);
      else if (effect === "cut") client.destroy();
    });
    client.on("data", (bytes) => {
      if (effect !== "none") return;
      server.write(this.rewrite(bytes, earlier));
      const sent = bytes.toString("latin1");
      const trap = this.#trap;
      if (trap?.matches(sent, earlier)) {
        this.#trap = undefined;
        effect = trap.effect;
        trap.sprung();
      }
      earlier = /BEGIN$|COMMIT$/.test(sent) ? "" : (earlier + sent.slice(0, 80)).slice(-2000);
    });
  }
}
