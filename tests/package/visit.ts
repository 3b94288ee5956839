import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import sharp from "sharp";
import type { LiveAnswer, MeAnswer } from "@/lib/base/wire";
import { DEMO_ADDRESS } from "@/lib/demo/shoppers";
import { submitForm } from "@/tests/support/actions";

const PASSWORD = "correct horse";

async function get(url: string, cookie = "") {
  const response = await fetch(url, { headers: { cookie }, redirect: "manual" });
  assert.equal(response.status, 200, url);
  return response;
}

async function accountForm(
  url: string,
  page: string,
  form: string,
  fields: Record<string, string | Blob>,
  cookie?: string,
) {
  const answer = await submitForm(url, `(store)/${page}/actions.ts`, `${form}Action`, fields, { cookie });
  assert.deepEqual(answer.value, { saved: true }, form);
  return answer.cookie;
}

/** The public pages, with every script, style and picture that they name. */
export async function browse(url: string) {
  const files = new Set<string>();
  for (const path of ["/en", "/zh", "/en/sales/1", "/en/goods", "/en/login", "/swagger-ui.html"]) {
    const html = await (await get(url + path)).text();
    for (const [, file] of html.matchAll(/<(?:script|link|img)[^>]* (?:src|href)="(\/[^"]+)"/g)) {
      files.add(file as string);
    }
  }
  for (const kind of ["/_next/static/", "/images/", "/swagger-ui/", "/icon.svg"]) {
    assert(
      [...files].some((file) => file.startsWith(kind)),
      `No page names ${kind}`,
    );
  }
  for (const file of files) await (await get(url + file)).arrayBuffer();
  for (const path of ["/en/nowhere", "/nowhere.txt"]) assert.equal((await fetch(url + path)).status, 404);
}

export async function browseConsole(url: string, email: string, password: string) {
  const cookie = await accountForm(url, "login", "logIn", { email, password });
  for (const path of ["", "/sales", "/sales/1", "/goods"]) await get(`${url}/en/admin${path}`, cookie);
}

/** A new shopper registers, uploads a picture, gives an address, and buys and pays in the demo's live sale. */
export async function registerAndBuy(url: string) {
  const email = `${randomUUID()}@shop.example`;
  const cookie = await accountForm(url, "register", "register", { email, password: PASSWORD });
  const picture = sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } }).png();
  const avatar = new File([await picture.toBuffer()], "me.png");
  await accountForm(url, "account", "saveProfile", { nickname: "Shopper", avatar }, cookie);
  await accountForm(url, "account", "saveAddress", DEMO_ADDRESS, cookie);

  const { items }: LiveAnswer = await (await get(`${url}/api/sales/1/live`)).json();
  const response = await fetch(`${url}/api/seckill`, {
    method: "POST",
    headers: { cookie, "content-type": "application/json", "idempotency-key": randomUUID() },
    body: JSON.stringify({ saleId: 1, itemId: items[0]?.itemId, quantity: 1 }),
  });
  const { code, order } = await response.json();
  assert.equal(code, "OK");
  await get(`${url}/en/checkout/1`, cookie);
  assert.equal((await (await get(`${url}/api/checkout/1`, cookie)).json()).show, "checkout");
  const checkout = await fetch(`${url}/api/checkout`, {
    method: "POST",
    headers: { cookie, "content-type": "application/json" },
    body: JSON.stringify({ orderIds: [order.id], method: "test" }),
  });
  assert.equal((await checkout.json()).order?.status, "paid");
  return { email, cookie, orderId: order.id as string };
}

/** The shopper's login, password, picture and order are all there. */
export async function comeBack(url: string, shopper: Awaited<ReturnType<typeof registerAndBuy>>) {
  const { user, orders }: MeAnswer = await (await get(`${url}/api/me?saleId=1`, shopper.cookie)).json();
  assert.deepEqual(
    orders.map(({ id }) => id),
    [shopper.orderId],
  );
  assert.equal((await get(url + user?.avatar)).headers.get("content-type"), "image/webp");
  const cookie = await accountForm(url, "login", "logIn", { email: shopper.email, password: PASSWORD });
  await get(`${url}/en/orders/${shopper.orderId}`, cookie);
  const { order } = await (await get(`${url}/api/orders/${shopper.orderId}`, cookie)).json();
  assert.equal(order.status, "paid");
}
