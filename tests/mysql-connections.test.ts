import { join } from "node:path";
import { PrismaMariaDb } from "@prisma/adapter-mariadb";
import { createConnection } from "mysql2/promise";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { inspectServer } from "@/lib/platform/mysql/server";
import { mysql2Options, poolOptions, withParameters } from "@/lib/platform/mysql/url";
import { redis, sql } from "./local/clients";
import { makeAuthority } from "./support/certificates";
import { seckill, startInstance } from "./support/program";
import { rush } from "./support/rush";
import { makeSale, seenByWorkers, unitsTaken, until } from "./support/sales";
import { connectTo, disconnect, launchShop, newShopEnv, type Shop } from "./support/shop";
import { buy, makeShopper, makeShoppers } from "./support/shoppers";
import { startTcpMysql, type TcpMysql } from "./support/tcp-mysql";

const ON_ORACLE = Boolean(process.env.TEST_ON_ORACLE);
const NO_TLS = ON_ORACLE ? "--tls-version=" : "--skip-ssl";
const CIPHER = "SHOW SESSION STATUS LIKE 'Ssl_cipher'";

const [authority, stranger] = [makeAuthority(), makeAuthority()];
const certifiedAs = (names: string) => {
  const { cert, key } = authority.issue(names);
  return [`--ssl-cert=${cert}`, `--ssl-key=${key}`];
};

let mysql: TcpMysql;

beforeAll(async () => {
  mysql = await startTcpMysql();
});
afterAll(() => mysql.stop());

const DRIVERS = {
  async mysql2(url: string) {
    const connection = await createConnection(mysql2Options(url));
    return (await connection.query(CIPHER).finally(() => connection.end()))[0][0].Value;
  },
  async prisma(url: string) {
    const options = { ...poolOptions(url), connectionLimit: 1, acquireTimeout: 2000 };
    const pool = await new PrismaMariaDb(options, { useTextProtocol: true }).connect();
    const { rows } = await pool
      .queryRaw({ sql: CIPHER, args: [], argTypes: [] })
      .finally(() => pool.dispose());
    return rows[0][1];
  },
};

/** What each driver makes of a URL, as a new user whose login the server has not cached. */
function outcomes(parameters: Record<string, string>, host = "127.0.0.1") {
  return Promise.all(
    Object.values(DRIVERS).map(async (connect) => {
      const url = withParameters((await mysql.newUrl()).replace("127.0.0.1", host), parameters);
      return connect(url).then(
        (cipher) => (cipher ? "encrypted" : "clear"),
        () => "refused",
      );
    }),
  );
}

async function refusal(url: string) {
  const { message } = await inspectServer(url, "DATABASE_URL").then(
    () => expect.unreachable(),
    (error) => error,
  );
  expect(message).not.toContain("top-secret");
  return {
    message,
    urls: message.match(/mysql:\/\/\S+/g)?.map((url) => url.replace("PASSWORD", "top-secret")),
  };
}

test.runIf(ON_ORACLE)("the private servers are Oracle's MySQL and Valkey", async () => {
  const [{ version }] = await sql(process.env.TEST_DATABASE_URL, "SELECT VERSION() AS version");
  expect(version).not.toContain("MariaDB");
  expect(await redis(process.env.TEST_REDIS_URL, "INFO", "server")).toContain("server_name:valkey");
});

describe("with a certificate for 127.0.0.1", () => {
  beforeAll(() => mysql.restart(certifiedAs("IP:127.0.0.1")));

  test.concurrent.each([
    ["REQUIRED", undefined, "127.0.0.1", "encrypted"],
    ["VERIFY_CA", "own", "localhost", "encrypted"],
    ["VERIFY_CA", "other", "127.0.0.1", "refused"],
    ["VERIFY_IDENTITY", "own", "127.0.0.1", "encrypted"],
    ["VERIFY_IDENTITY", "own", "localhost", "refused"],
    ["VERIFY_IDENTITY", "other", "127.0.0.1", "refused"],
    ["VERIFY_IDENTITY", undefined, "127.0.0.1", "refused"],
  ])("%s, with the authority %s, at %s: both drivers are %s", async (mode, ca, host, outcome) => {
    const file = { own: authority.file, other: stranger.file }[ca];
    expect(await outcomes({ "ssl-mode": mode, ...(file && { "ssl-ca": file }) }, host)).toEqual([
      outcome,
      outcome,
    ]);
  });

  test("a plain URL takes the TLS that is offered", async () => {
    const { url } = await inspectServer(await mysql.newUrl("REQUIRE SSL"), "DATABASE_URL");
    for (const connect of Object.values(DRIVERS)) expect(await connect(url)).not.toBe("");
  });

  test("an unknown authority is refused with URLs that work", async () => {
    const { urls } = await refusal(`${await mysql.newUrl()}?ssl=true`);
    expect(urls).toHaveLength(2);
    for (const url of urls) await inspectServer(url.replace("FILE", authority.file), "DATABASE_URL");
  });

  test("a shop starts with ssl-ca and an IP address", async () => {
    const DATABASE_URL = withParameters(await mysql.newUrl("REQUIRE SSL"), { "ssl-ca": authority.file });
    const instance = await startInstance(await newShopEnv({ DATABASE_URL }));
    onTestFinished(async () => void (await instance.stop()));
    expect((await fetch(`${instance.url}/readyz`)).status).toBe(200);
  });
});

describe("with a certificate for localhost", () => {
  beforeAll(() => mysql.restart(certifiedAs("DNS:localhost")));

  test.concurrent.each([
    ["localhost", "encrypted"],
    ["127.0.0.1", "refused"],
  ])("VERIFY_IDENTITY at %s: both drivers are %s", async (host, outcome) => {
    const parameters = { "ssl-mode": "VERIFY_IDENTITY", "ssl-ca": authority.file };
    expect(await outcomes(parameters, host)).toEqual([outcome, outcome]);
  });

  test("a backup from another name is refused, with no stack and with the URL that skips the name", async () => {
    const parameters = { "ssl-mode": "VERIFY_IDENTITY", "ssl-ca": authority.file };
    const env = await newShopEnv({ DATABASE_URL: withParameters(await mysql.newUrl(), parameters) });
    const { code, stderr } = await seckill(["backup", join(process.env.TEST_FOLDER, "never.backup")], env);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^Cannot connect to MySQL: .*does not match.*ssl-mode=VERIFY_CA/s);
    expect(stderr).not.toMatch(/top-secret|\n +at /);
  });
});

describe("without TLS", () => {
  beforeAll(() => mysql.restart([NO_TLS]));

  test("a URL that asks for TLS is refused", async () => {
    expect(await outcomes({ "ssl-mode": "REQUIRED" })).toEqual(["refused", "refused"]);
    expect((await refusal(`${await mysql.newUrl()}?ssl-mode=REQUIRED`)).message).toContain("offers no TLS");
  });

  test("a plain URL goes on in clear", async () => {
    const plain = `${await mysql.newUrl()}?get-server-public-key=true`;
    const { url } = await inspectServer(plain, "DATABASE_URL");
    for (const connect of Object.values(DRIVERS)) expect(await connect(url)).toBe("");
  });

  describe.runIf(ON_ORACLE)("Oracle's login", () => {
    test("neither driver takes the server's key unasked, and both use one that they are given", async () => {
      const clear = { "ssl-mode": "DISABLED" };
      const key = join(mysql.dataFolder, "public_key.pem");
      expect(await outcomes(clear)).toEqual(["refused", "refused"]);
      expect(await outcomes({ ...clear, "server-public-key-path": key })).toEqual(["clear", "clear"]);
      expect(await outcomes({ ...clear, "get-server-public-key": "true" })).toEqual(["clear", "clear"]);
    });

    test("is refused with URLs that work, also while the server remembers it", async () => {
      const plain = await mysql.newUrl();
      const first = await refusal(plain);
      for (const url of first.urls.slice(1))
        await inspectServer(url.replace("FILE", join(mysql.dataFolder, "public_key.pem")), "DATABASE_URL");
      expect(await DRIVERS.mysql2(`${plain}?ssl-mode=DISABLED`)).toBe("");
      expect(await refusal(plain)).toEqual(first);
    });
  });
});

describe("a shop on a stock server, with a plain URL and few connections", () => {
  let shop: Shop;
  let user: string;
  const sells = async () => {
    const [sale, shopper] = await until(
      () => Promise.all([makeSale(shop), makeShopper()]).catch(() => false),
      30_000,
    );
    await until(async () => (await buy(shop.url(), shopper, sale)).code === "OK", 30_000);
  };
  const connections = () => mysql.sql(`SELECT id FROM information_schema.processlist WHERE user = '${user}'`);

  beforeAll(async () => {
    await mysql.restart([]);
    const DATABASE_URL = await mysql.newUrl("WITH MAX_USER_CONNECTIONS 40");
    user = new URL(DATABASE_URL).username;
    shop = await launchShop({ instances: 1, env: { DATABASE_URL, WORKERS: "8" } });
    // As another user, so that the test's own connections do not count.
    await connectTo({ ...shop.env, DATABASE_URL: mysql.adminUrl(DATABASE_URL) });
  });
  afterAll(() => disconnect().then(shop.stop));

  test("it runs the workers that fit, says so, and sells in a rush without one refused connection", async () => {
    expect(shop.instances[0].output.stderr).toContain("Running 2 of 8 workers");
    const crowd = await makeShoppers(400);
    const sales = await Promise.all(Array.from({ length: 20 }, () => makeSale(shop, { stock: 10 })));
    for (const sale of sales) await seenByWorkers(shop.url(), 2, sale);
    const refused = () => mysql.sql("SHOW GLOBAL STATUS LIKE 'Aborted_connects'");
    const before = await refused();
    await Promise.all([
      ...sales.map((sale, index) => rush(shop.urls, crowd.slice(20 * index, 20 * index + 20), sale)),
      ...crowd.slice(0, 60).map(({ cookie }) => fetch(`${shop.url()}/en/orders`, { headers: { cookie } })),
    ]);
    expect(await Promise.all(sales.map(({ id }) => unitsTaken(id)))).toEqual(Array(20).fill(10));
    expect(await refused()).toEqual(before);
    expect((await connections()).length).toBeLessThanOrEqual(32);
  });

  test("it sells again after the server restarts", async () => {
    await mysql.restart([]);
    await sells();
  });

  test("too few connections for one worker are refused by name", async () => {
    const env = await newShopEnv({ DATABASE_URL: await mysql.newUrl("WITH MAX_USER_CONNECTIONS 10") });
    expect(await seckill(["start"], env)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("MySQL allows only 10 connections"),
    });
  });
});
