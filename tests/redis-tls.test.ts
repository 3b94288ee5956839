import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { socketOf, untilTestEnds } from "./local/clients";
import { makeAuthority } from "./support/certificates";
import { seckill, startInstance } from "./support/program";
import { startRedisCluster } from "./support/redis-cluster";
import { newShopEnv } from "./support/shop";

const authority = makeAuthority();

async function runCommand(REDIS_URL: string, more = {}) {
  const env = await newShopEnv({ REDIS_URL, NODE_EXTRA_CA_CERTS: authority.file, ...more });
  return seckill(["admin", "create", "owner@shop.example"], env);
}

function startCluster(names: string, args?: string[]) {
  const folder = mkdtempSync(join(process.env.TEST_FOLDER, "cluster-"));
  return untilTestEnds(
    startRedisCluster(folder, { ...authority.issue(names), authority: authority.file }, args),
  );
}

const BY_NAME = ["--cluster-announce-hostname", "localhost", "--cluster-preferred-endpoint-type", "hostname"];

test.each([
  ["addresses, and have only the URL's name", "DNS:localhost", "localhost", []],
  ["names of their own", "DNS:localhost,IP:127.0.0.1", "127.0.0.1", BY_NAME],
])("a cluster over TLS whose nodes announce %s", async (_, names, host, args) => {
  const cluster = await startCluster(names, args);
  const env = await newShopEnv({
    REDIS_URL: cluster.url.replace("127.0.0.1", host),
    REDIS_CLUSTER: "true",
    NODE_EXTRA_CA_CERTS: authority.file,
  });
  const instance = await untilTestEnds(startInstance(env, ["--demo"]));
  expect((await fetch(`${instance.url}/readyz`)).status).toBe(200);
  expect(await seckill(["demo-shoppers", "100"], env)).toMatchObject({ code: 0 });
  for (const client of cluster.clients) expect(await client.keys("*:account:*")).not.toEqual([]);
});

test("a cluster with another name's certificate is refused, and the message says why", async () => {
  const cluster = await startCluster("DNS:other.example,IP:127.0.0.1");
  const made = await runCommand(cluster.url.replace("127.0.0.1", "localhost"), { REDIS_CLUSTER: "true" });
  expect(made).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Cannot connect to Redis: .*does not match/),
  });
});

test("the server's name is sent, for a proxy that serves many", async () => {
  const { cert, key } = authority.issue("DNS:localhost");
  const names = new Set();
  const proxy = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (client) => {
    names.add(client.servername);
    pipeline(client, connect(socketOf(process.env.TEST_REDIS_URL)), client, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  expect(await runCommand(`rediss://localhost:${proxy.address().port}`)).toMatchObject({ code: 0 });
  expect([...names]).toEqual(["localhost"]);
});
