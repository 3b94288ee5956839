import { join } from "node:path";
import { Redis } from "ioredis";
import { startRedis } from "@/lib/local/redis";
import { freePort } from "./program";
import { until } from "./sales";

const SLOTS = [0, 5461, 10_922, 16_384];

type Certificate = { cert: string; key: string; authority: string };

/** Three masters on loopback, each with a third of the slots. With a certificate, they take only TLS. */
export async function startRedisCluster(folder: string, tls?: Certificate, more: string[] = []) {
  const nodes = [];
  for (const index of [0, 1, 2]) {
    const [port, busPort] = [await freePort(), await freePort()];
    const settings = {
      bind: "127.0.0.1",
      "cluster-enabled": "yes",
      "cluster-port": busPort,
      [tls ? "tls-port" : "port"]: port,
      ...(tls && {
        "tls-cert-file": tls.cert,
        "tls-key-file": tls.key,
        "tls-ca-cert-file": tls.authority,
        "tls-auth-clients": "no",
        "tls-cluster": "yes",
      }),
    };
    const args = [
      ...Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
      ...more,
    ];
    const server = await startRedis({ folder: join(folder, `node-${index}`), report: console.error, args });
    const client = new Redis({ path: new URL(server.url).searchParams.get("socket") as string });
    await client.call("CLUSTER", "ADDSLOTSRANGE", SLOTS[index], SLOTS[index + 1] - 1);
    for (const other of nodes) await client.call("CLUSTER", "MEET", "127.0.0.1", other.port, other.busPort);
    nodes.push({ server, client, port, busPort });
  }
  for (const { client } of nodes)
    await until(async () => (await client.cluster("INFO")).includes("cluster_state:ok"), 30_000);
  return {
    url: `${tls ? "rediss" : "redis"}://127.0.0.1:${nodes[0].port}`,
    clients: nodes.map(({ client }) => client),
    async stop() {
      for (const { client } of nodes) client.disconnect();
      await Promise.all(nodes.map(({ server }) => server.stop()));
    },
  };
}
