import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { request } from "undici";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { send } from "@/lib/api/http";
import { updateSale } from "@/lib/sales/edit/save-sale";
import { PageCache, publicPageKey } from "@/lib/server/pages/page-cache";
import { edited, makeSale, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, makeShopper } from "./support/shoppers";

let shop: Shop;
let sale: Awaited<ReturnType<typeof makeSale>>;

async function get(path: string, headers = {}, base = shop.url()) {
  const { statusCode: status, headers: got, body } = await request(base + path, { headers });
  const bytes = Buffer.from(await body.arrayBuffer());
  return {
    status,
    headers: got,
    text: (got["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes).toString(),
  };
}

beforeAll(async () => {
  shop = await startShop({ instances: 1 });
  sale = await makeSale(shop);
});
afterAll(() => shop.stop());

describe("the cache, before a renderer that shows all it is given", () => {
  const renders = [];
  let url: string;
  let server: ReturnType<typeof createServer>;
  let renderer: ReturnType<typeof createServer>;

  beforeAll(async () => {
    renderer = createServer((incoming, response) => {
      renders.push({ url: incoming.url, headers: incoming.headers, at: Date.now() });
      response.setHeader("set-cookie", "from=renderer").end(JSON.stringify(renders.at(-1)));
    });
    await once(renderer.listen(0, "127.0.0.1"), "listening");
    const cache = new PageCache({ address: { host: "127.0.0.1", port: renderer.address().port } });
    server = createServer(async (incoming, response) => {
      const key = publicPageKey(incoming, ...incoming.url.split("?"), "");
      send(response, cache.fresh(key, incoming) ?? (await cache.render(key, incoming)));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => {
    for (const each of [server, renderer]) each.close();
  });

  test("nothing of a visitor reaches the renderer, and no cookie leaves it", async () => {
    const personal = {
      cookie: "secret=1",
      authorization: "secret",
      "user-agent": "secret",
      host: "secret.example",
      "next-url": "/secret",
    };
    const page = await get("/en/goods?token=secret&page=2", personal, url);
    expect(page.text).toContain('"url":"/en/goods?page=2"');
    expect(page.text).not.toContain("secret");
    expect(page.headers["set-cookie"]).toBeUndefined();
  });

  test("500 visitors with random queries share one render a second", async () => {
    const before = renders.length;
    await Promise.all(
      Array.from({ length: 500 }, (_, n) =>
        get(`/en/sales/7?utm=${n}&_rsc=${n}&page=x${n}`, { "cache-control": "no-cache" }, url),
      ),
    );
    const own = renders.slice(before);
    expect(new Set(own.map((render) => render.url))).toEqual(new Set(["/en/sales/7"]));
    for (const [index, render] of own.slice(1).entries())
      expect(render.at - own[index].at).toBeGreaterThan(900);
  });
});

test("a page that a logged-in winner had rendered has nothing of theirs", async () => {
  const winner = await makeShopper();
  const { order } = await buy(shop.url(), winner, sale);
  expect((await get(`/en/orders/${order.id}`, { cookie: winner.cookie })).text).toContain(String(order.id));
  for (const path of ["/en", `/en/sales/${sale.id}`, `/en/sales/${sale.id}/${sale.listingId}`, "/en/goods"]) {
    for (const form of [{}, { rsc: "1" }]) {
      const page = await get(path, { cookie: winner.cookie, ...form });
      expect(page.status).toBe(200);
      expect(page.text).not.toMatch(new RegExp(`Demo shopper|${winner.email}|\\b${order.id}\\b`));
    }
  }
});

test("personal pages are never cacheable", async () => {
  const { cookie } = await makeShopper();
  for (const path of ["/en/orders", "/en/account", "/api/me", "/", `/sales/${sale.id}`]) {
    expect((await get(path, { cookie })).headers["cache-control"]).toContain("no-store");
  }
});

test("languages and the RSC form stay apart", async () => {
  const path = `/sales/${sale.id}`;
  const [en, rsc, zh] = [
    await get(`/en${path}`, { "accept-language": "zh" }),
    await get(`/en${path}?_rsc=abc`, { rsc: "1" }),
    await get(`/zh${path}`),
  ];
  expect(en.text).toContain('<html lang="en');
  expect(zh.text).toContain('<html lang="zh');
  expect(en.headers).toMatchObject({
    "cache-control": "public, max-age=0, s-maxage=1",
    vary: "accept-encoding, rsc",
  });
  expect(rsc).toMatchObject({
    status: 200,
    headers: { "content-type": "text/x-component", "cache-control": "private, no-cache" },
  });
  expect((await get(`/en${path}?_rsc=abc`)).headers["content-type"]).toContain("text/html");
});

test.each([
  [{}, "en"],
  [{ "accept-language": "zh-CN,zh;q=0.9,en;q=0.8" }, "zh"],
  [{ "accept-language": "de" }, "en"],
  [{ "accept-language": "en", cookie: "seckill_locale=zh" }, "zh"],
])("an address without a language, with %j, leads to %s", async (headers, locale) => {
  expect(await get("/sales/5?a=1", headers)).toMatchObject({
    status: 307,
    headers: { location: `/${locale}/sales/5?a=1` },
  });
});

test("a page is kept compressed, answers its ETag, and follows an edit", async () => {
  const path = `/en/sales/${sale.id}`;
  await until(async () => {
    const { headers } = await get(path, { "accept-encoding": "br, gzip" });
    expect(headers["content-encoding"]).toBe("gzip");
    return (await get(path, { "if-none-match": headers.etag })).status === 304;
  });
  expect((await get(path, { "accept-encoding": "gzip;q=0" })).headers["content-encoding"]).toBeUndefined();
  const { etag } = (await get(path)).headers;
  edited(await updateSale(sale.id, (current) => ({ ...current, name: "Renamed sale" }), "test"));
  await until(async () => (await get(path, { "if-none-match": etag })).text.includes("Renamed sale"));
});

test("the sale page's policy names its inline scripts, and its files are immutable and under 180 kB gzipped", async () => {
  const { text, headers } = await get(`/en/sales/${sale.id}`);
  const inline = /<script>(.+?)<\/script>/s.exec(text)[1];
  expect(headers["content-security-policy"]).toContain(
    `'sha256-${createHash("sha256").update(inline).digest("base64")}'`,
  );
  expect(headers["content-security-policy"]).not.toMatch(/script-src[^;]*unsafe/);

  // Browsers that understand modules skip the noModule polyfills.
  const modern = text.replace(/<script[^>]*noModule[^>]*>/g, "");
  const files = await Promise.all(
    [...new Set(modern.match(/\/_next\/static\/[\w./~-]+\.js/g))].map((path) => get(path)),
  );
  for (const file of files) expect(file.headers["cache-control"]).toContain("immutable");
  const bytes = files.reduce((sum, file) => sum + gzipSync(file.text).length, 0);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThan(180_000);
});

function pagesProcess() {
  const [, worker] = /"pid":(\d+).*A worker is serving/.exec(shop.instances[0].output.stderr);
  return Number(execFileSync("pgrep", ["-P", worker]));
}

test("a public page is waited for while its process gets no core for seconds", async () => {
  const pid = pagesProcess();
  process.kill(pid, "SIGSTOP");
  const page = get("/zh/goods");
  await sleep(3500);
  process.kill(pid, "SIGCONT");
  expect((await page).status).toBe(200);
});

test("while a new pages' process starts, buying goes on, and visitors wait for it", async () => {
  process.kill(pagesProcess(), "SIGKILL");
  await until(() => shop.instances[0].output.stderr.includes("The pages' process died"));
  const pages = Promise.all([get("/en/login"), get("/en/goods")]);
  expect((await buy(shop.url(), await makeShopper(), sale)).code).toBe("OK");
  expect((await pages).map(({ status }) => status)).toEqual([200, 200]);
});

test("when the pages' process freezes, buying goes on and the pages come back", async () => {
  process.kill(pagesProcess(), "SIGSTOP");
  const page = get("/en/login");
  expect((await buy(shop.url(), await makeShopper(), sale)).code).toBe("OK");
  expect((await page).status).toBe(503);
  await until(async () => (await get("/en/login")).status === 200, 60_000);
});
