import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DEMO_ADDRESS } from "@/lib/demo/shoppers";
import { startMysql } from "@/lib/local/mysql";
import { audit } from "@/lib/ops/audit/audit";
import { withConnection } from "@/lib/platform/mysql/connection";
import { shopDb } from "@/lib/platform/mysql/db";
import { gateCount } from "@/lib/stock/gate";
import { submitForm } from "./support/actions";
import { HAS_IPV6, startNginx } from "./support/nginx";
import { freePort, startInstance } from "./support/program";
import { startRedisCluster } from "./support/redis-cluster";
import { expectFairRush, rush } from "./support/rush";
import { makeSale, saleTerms, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, buyOnce, makeShopper, makeShoppers, me } from "./support/shoppers";

// One shop, spread as far as it goes: nginx, two instances, a Redis Cluster, and the sale tables on a MySQL of their own.

const ACCOUNT = { email: "shopper@shop.example", password: "a long enough password", locale: "en" };

let folder: string;
let cluster: Awaited<ReturnType<typeof startRedisCluster>>;
let saleServer: Awaited<ReturnType<typeof startMysql>>;
let nginx: Awaited<ReturnType<typeof startNginx>>;
let shop: Shop;

const startSaleServer = () => startMysql({ folder: join(folder, "sales"), report: () => {} });
const logIn = (headers?) => submitForm(nginx.url, "login/actions.ts", "logInAction", ACCOUNT, { headers });
const keysOnNodes = (pattern: string) => Promise.all(cluster.clients.map((client) => client.keys(pattern)));

beforeAll(async () => {
  folder = await mkdtemp(join(process.env.TEST_FOLDER, "scale-"));
  [cluster, saleServer] = await Promise.all([startRedisCluster(folder), startSaleServer()]);
  const port = await freePort();
  shop = await startShop({
    env: {
      PUBLIC_URL: `http://127.0.0.1:${port}`,
      REDIS_URL: cluster.url,
      REDIS_CLUSTER: "true",
      SALE_DATABASE_URL: saleServer.url,
    },
  });
  nginx = await startNginx(
    port,
    shop.instances.map((instance) => instance.port),
  );
  await submitForm(nginx.url, "register/actions.ts", "registerAction", { ...ACCOUNT, nickname: "Shopper" });
});
afterAll(async () => {
  await nginx?.stop();
  await shop?.stop();
  await Promise.all([cluster.stop(), saleServer.stop()]);
});

describe("Redis Cluster", () => {
  test("listings spread over the nodes", async () => {
    const sale = await makeSale(shop, { listings: Array(20).fill(saleTerms().listings[0]) });
    for (const { items } of sale.listings) await until(() => gateCount(items[0]));
    const counts = (await keysOnNodes("*:gate:*:stock")).map((keys) => keys.length);
    expect(counts[0] + counts[1] + counts[2]).toBe(20);
    expect(Math.min(...counts)).toBeGreaterThan(2);
  });

  test("5,000 shoppers rush 100 units", async () => {
    const [sale, crowd] = [await makeSale(shop), await makeShoppers(5000)];
    await expectFairRush(sale.id, 100, crowd, await rush(shop.urls, crowd, sale));
    expect((await audit()).findings).toEqual([]);
  });
});

describe("nginx", () => {
  const get = async (path: string, headers = {}) => {
    const response = await fetch(nginx.url + path, { headers });
    return { text: await response.text(), header: (name: string) => response.headers.get(name) };
  };

  test("it spreads requests over both instances", async () => {
    const answers = await Promise.all(Array.from({ length: 40 }, () => get("/readyz")));
    expect(new Set(answers.map(({ header }) => header("x-instance"))).size).toBe(2);
  });

  test("it caches public pages, whatever their query, and built files, but no RSC form and nothing personal", async () => {
    const { id } = await makeSale(shop);
    let turn = 0;
    const page = await until(() =>
      get(`/en/sales/${id}?from=${turn++}`).then((got) => got.header("x-cache") === "HIT" && got),
    );
    expect((await get(`/en/sales/${id}`, { rsc: "1" })).header("content-type")).toContain("text/x-component");
    expect((await get(`/en/sales/${id}`)).header("content-type")).toContain("text/html");
    const draw = await makeSale(shop, { mode: "draw", drawTime: Date.now() + 600_000 });
    for (const path of [`/en/sales/${draw.id}/draw`, `/api/sales/${draw.id}/draw`])
      await until(async () => (await get(path)).header("x-cache") === "HIT");

    const script = /src="(\/_next\/static\/[^"]+)"/.exec(page.text)[1];
    await get(script);
    expect((await get(script)).header("x-cache")).toBe("HIT");
    const { cookie } = await logIn();
    for (const path of ["/api/me", "/en/account"]) {
      expect((await get(path, { cookie })).text).toContain("Shopper");
      expect((await get(path)).text).not.toContain(ACCOUNT.email);
      expect((await get(path, { cookie })).header("x-cache")).toBeNull();
    }
  });

  test("it keeps one page for all orders, and passes on posts and login calls", async () => {
    let id = 0;
    await until(async () => (await get(`/en/orders/${++id}`)).header("x-cache") === "HIT");
    await until(async () => (await get(`/en/login?next=/${++id}`)).header("x-cache") === "HIT");
    expect((await logIn()).value).toEqual({ saved: true });
    const challenges = [await get("/api/login/challenge"), await get("/api/login/challenge")];
    expect(challenges[0].text).not.toBe(challenges[1].text);
  });

  test("the shop sees the client's address, not the one that it claims", async () => {
    await logIn({ "x-forwarded-for": "198.51.100.9" });
    expect((await keysOnNodes("*:known-address:*")).flat()).toEqual([
      expect.stringMatching(/:127\.0\.0\.1$/),
    ]);
  });

  test.runIf(HAS_IPV6)("an IPv6 client reaches it, and counts as its own /64", async () => {
    const url = nginx.url.replace("127.0.0.1", "[::1]");
    await submitForm(url, "login/actions.ts", "logInAction", ACCOUNT, { headers: { origin: nginx.url } });
    expect((await keysOnNodes("*:known-address:*")).flat()).toContainEqual(
      expect.stringMatching(/:0:0:0:0::$/),
    );
  });

  test("it keeps no avatar, so a removed one is gone from it and from both instances", async () => {
    const { cookie } = await logIn();
    const save = (fields) =>
      submitForm(
        nginx.url,
        "account/actions.ts",
        "saveProfileAction",
        { nickname: "Shopper", ...fields },
        { cookie },
      );
    const png = await sharp({ create: { width: 9, height: 9, channels: 3, background: "red" } })
      .png()
      .toBuffer();
    await save({ avatar: new Blob([new Uint8Array(png)]) });
    const { avatar } = (await me(nginx.url, { cookie })).user;
    const statuses = () =>
      Promise.all([nginx.url, ...shop.urls].map(async (url) => (await fetch(url + avatar)).status));
    expect(await statuses()).toEqual([200, 200, 200]);
    expect((await get(avatar)).header("x-cache")).toBe("MISS");
    await save({ removeAvatar: "on" });
    await until(async () => (await statuses()).every((status) => status === 404));
  });

  test("a shopper logs in on one instance, and buys and submits a form on the other", async () => {
    const sale = await makeSale(shop);
    const [first, second] = shop.instances;
    await second.stop();
    const { cookie } = await logIn();
    shop.instances[1] = await startInstance({ ...shop.env, PORT: String(second.port) });
    await first.stop();

    expect((await buy(nginx.url, { cookie }, sale)).status).toBe(201);
    const saved = await submitForm(nginx.url, "account/actions.ts", "saveAddressAction", DEMO_ADDRESS, {
      cookie,
    });
    expect(saved.value).toMatchObject({ saved: true });
    expect(await me(nginx.url, { cookie }, sale.id)).toMatchObject({
      user: { hasAddress: true },
      orders: [{ status: "unpaid" }],
    });
  });
});

describe("SALE_DATABASE_URL", () => {
  test("each server has only its own group's tables", async () => {
    const tables = (group) =>
      withConnection(group, async (connection) =>
        (await connection.query({ sql: "SHOW TABLES", rowsAsArray: true }))[0].flat(),
      );
    const [shopTables, saleTables] = [await tables("shop"), await tables("sale")];
    expect(saleTables).toContain("reservation");
    expect(shopTables.filter((table) => saleTables.includes(table))).toEqual(["_prisma_migrations"]);
  });

  test("with that server down, login and the catalogue work and buying is BUSY, until it is back", async () => {
    const [sale, shopper] = [await makeSale({ urls: [nginx.url] }), await makeShopper()];
    const goods = await shopDb().goods.create({
      data: {
        ...{ name: "Kettle", title: "", image: "", detail: "", priceMinor: 2500, createdAt: new Date() },
        variants: { create: { label: "", sku: "", stock: 5, position: 0 } },
      },
    });
    process.kill(saleServer.pid, "SIGKILL");
    await saleServer.exited;

    expect(await buyOnce(nginx.url, shopper, { ...sale, key: "k" })).toMatchObject({
      status: 503,
      code: "BUSY",
      retryAfter: "1",
    });
    expect((await fetch(`${nginx.url}/readyz`)).status).toBe(503);
    // While a server is down, whatever a loaded machine makes slow is answered "busy", and a shopper tries again.
    const loggedIn = await until(() => logIn().then((answer) => answer.value?.saved && answer), 60_000);
    expect((await until(async () => (await me(nginx.url, loggedIn)).user)).nickname).toBe("Shopper");
    for (const path of ["/en/goods", `/en/goods/${goods.id}`])
      await until(async () => (await (await fetch(nginx.url + path)).text()).includes("Kettle"), 60_000);

    saleServer = await startSaleServer();
    expect((await buy(nginx.url, shopper, { ...sale, key: "k", retry: true })).status).toBe(201);
  });
});
