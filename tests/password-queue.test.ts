import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { afterAll, beforeAll, expect, test } from "vitest";
import { passwordSlots } from "@/lib/accounts/passwords/passwords";
import { shopDb } from "@/lib/platform/mysql/db";
import { NEAR_PER_SLOT } from "@/lib/server/pages/queue/password-queue";
import { newPlace, placeCookie, placeIn, spend } from "@/lib/server/pages/queue/places";
import { accountForm, newAddress, PASSWORD, registered } from "./support/accounts";
import { callAction, cookiesOf, formOf, postAction, serverActions } from "./support/actions";
import { whileFrozen } from "./support/pages-process";
import { type Shop, startShop } from "./support/shop";

let shop: Shop;

beforeAll(async () => {
  shop = await startShop({ env: { WORKERS: "1" } });
});
afterAll(() => shop.stop());

const times = <T>(length: number, make: () => T) => Array.from({ length }, make);
const newcomer = () => ({ email: `${randomUUID()}@shop.example`, password: PASSWORD });
const idOf = async ({ email }) => (await shopDb().user.findUnique({ where: { email } }))?.id;

/** Posts a registration once. Without fields it is refused before any hash. */
async function post(instance: number, fields = {}, caller = {}) {
  const args = [{}, formOf(fields)];
  const from = { address: newAddress(), ...caller };
  const response = await postAction(shop.url(instance), "register/actions.ts", "registerAction", args, from);
  const { status, headers } = response;
  return { status, headers, text: await response.text(), cookie: cookiesOf(response) };
}

/** Runs `work` while the instance's slots and the head of its queue are taken, and nothing moves. */
async function whileJammed<T>(instance: number, work: () => Promise<T>) {
  const taken = (1 + NEAR_PER_SLOT) * passwordSlots();
  let fillers = [];
  const comeBack = ({ status, cookie }) =>
    status === 503 && accountForm(shop.url(instance), "register", {}, { cookie }).catch(() => {});
  const result = await whileFrozen(shop.instances[instance], async () => {
    const posts = times(taken + 1, () => post(instance));
    fillers = posts.map((answer) => answer.then(comeBack));
    const { status, text, headers } = await Promise.race(posts);
    expect([status, text]).toEqual([503, expect.stringMatching(/^WAITING \d+$/)]);
    expect(Number(text.split(" ")[1])).toBeGreaterThanOrEqual(taken);
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-type": "text/plain",
      "retry-after": "0",
      "set-cookie": expect.stringMatching(/Max-Age=120;.*HttpOnly/),
    });
    return work();
  });
  await Promise.all(fillers);
  return result;
}

test.each([
  ["the same instance", 0],
  ["another instance", 1],
])("those who came first are served first, though they come back last to %s", async (_, second) => {
  const [early, late] = [times(2 * passwordSlots(), newcomer), times(2, newcomer)];
  const arrive = (instance: number, people) => Promise.all(people.map((fields) => post(instance, fields)));
  const comeBack = (people, answers) =>
    people.map((fields, n) =>
      accountForm(shop.url(second), "register", fields, { cookie: answers[n].cookie }),
    );
  const returnLast = async (earlyAnswers) => {
    const forms = [...comeBack(late, await arrive(second, late)), ...comeBack(early, earlyAnswers)];
    // Once a later post has had its answer, these are all in the queue.
    await post(second);
    return forms;
  };
  const forms = await (second === 0
    ? whileJammed(0, () => arrive(0, early).then(returnLast))
    : whileJammed(0, () => arrive(0, early)).then((answers) => whileJammed(1, () => returnLast(answers))));
  for (const { value } of await Promise.all(forms)) expect(value).toEqual({ saved: true });

  // Only those who were still being served when a late one got its slot can have finished after it.
  const firstLate = Math.min(...(await Promise.all(late.map(idOf))));
  const overtaken = (await Promise.all(early.map(idOf))).filter((id) => id > firstLate);
  expect(overtaken.length).toBeLessThan(passwordSlots());
});

test("a place buys one turn, and one that is spent, altered or over buys none", async () => {
  const cookieFor = (place) => placeCookie(place).split(";")[0];
  const [first, unused] = [newPlace(newAddress()), newPlace(newAddress())];
  expect((await post(0, {}, { cookie: cookieFor(first) })).status).toBe(200);
  expect(await spend(first)).toBe(false);

  const cookies = [
    cookieFor(first),
    cookieFor(unused).replace(String(unused.order), "1"),
    cookieFor({ ...unused, endsAt: Date.now() - 1 }),
  ];
  const { honoured } = await whileJammed(1, async () => {
    for (const answer of await Promise.all(cookies.map((cookie) => post(1, {}, { cookie })))) {
      expect(answer.text).toMatch(/^WAITING /);
      expect(placeIn(answer.cookie).order).toBeGreaterThan(unused.order);
    }
    return { honoured: post(1, {}, { cookie: cookieFor(unused) }) };
  });
  expect((await honoured).status).toBe(200);
  expect(await spend(unused)).toBe(false);
});

test("a client that hangs up while it waits costs no hash", async () => {
  const [leaver, stayer] = [newcomer(), newcomer()];
  const { staying } = await whileJammed(0, async () => {
    const leaving = new AbortController();
    const { cookie } = await post(0, leaver);
    const left = post(0, leaver, { cookie, signal: leaving.signal }).catch(() => "hung up");
    await post(0);
    leaving.abort();
    expect(await left).toBe("hung up");
    const behind = await post(0, stayer);
    return { staying: accountForm(shop.url(0), "register", stayer, { cookie: behind.cookie }) };
  });
  expect((await staying).value).toEqual({ saved: true });
  expect(await idOf(leaver)).toBeUndefined();
});

test("bodies that never arrive hold no slot", async () => {
  const { id } = serverActions().find(({ name }) => name === "logInAction");
  const { host, port } = new URL(shop.url());
  const stalled = times(3 * passwordSlots(), () => connect(Number(port), "127.0.0.1"));
  const start = `POST /en/login HTTP/1.1\r\nhost: ${host}\r\nnext-action: ${id}\r\ncontent-length: 99\r\n\r\n[`;
  await Promise.all(stalled.map((socket) => new Promise((sent) => socket.write(start, sent))));
  expect((await post(0)).status).toBe(200);
  for (const answer of await Promise.all(stalled.map((socket) => once(socket, "data"))))
    expect(String(answer)).toMatch(/^HTTP\/1.1 408/);
});

test("an action that is posted to another page does not get round the queue, whatever it claims", async () => {
  const fields = newcomer();
  const headers = { "x-seckill-queued": "1" };
  for (const path of ["/en/goods", "/en/forgot", "/en/%72egister"]) {
    const { value } = await accountForm(shop.url(), "register", fields, { path, headers });
    expect(value?.saved, path).toBeUndefined();
  }
  expect(await idOf(fields)).toBeUndefined();
});

test("a campus of 400 behind one address all get their turn", async () => {
  const caller = { address: newAddress() };
  const calls = times(400, () => callAction(shop.url(), "login/actions.ts", "logInAction", [{}], caller));
  expect(new Set((await Promise.all(calls)).map(({ status }) => status))).toEqual(new Set([200]));
});

test("in a crowd no login is told busy, and a password can still be changed", async () => {
  const { cookie } = await registered(shop.url());
  const logins = times(passwordSlots() + 30, () => accountForm(shop.url(), "logIn", newcomer()));
  const passwords = { currentPassword: PASSWORD, newPassword: "another horse" };
  expect((await accountForm(shop.url(), "changePassword", passwords, { cookie })).value.saved).toBe(true);
  for (const { value } of await Promise.all(logins)) expect(value.refusal.code).toBe("wrongLogin");
});

test("an instance that stops sends a form without scripts off with its place, and says what to do", async () => {
  const response = await whileJammed(1, async () => {
    const held = fetch(`${shop.url(1)}/zh/login`, { method: "POST", body: formOf(newcomer()) });
    await post(1);
    shop.instances[1].stop();
    return held;
  });
  const page = await response.text();
  expect([response.status, response.headers.get("retry-after")]).toEqual([503, "5"]);
  expect(page).toMatch(/Reload this page.*请刷新本页/s);
  expect(page).not.toMatch(/http-equiv|correct horse/);
  expect(placeIn(cookiesOf(response))).toBeDefined();
});

test("of several who register one mailbox together, one gets the account, and their password opens it", async () => {
  const name = randomUUID().replaceAll("-", "");
  const rivals = [`${name}@gmail.com`, `${name}@gmail.com`, `${name}+two@gmail.com`, `${name}@gmail.com`].map(
    (email, n) => ({ email, password: `${PASSWORD} ${n}` }),
  );
  // The first starts a wave, so that the others share the next.
  const [, ...answers] = await Promise.all(
    [newcomer(), ...rivals].map((fields) => accountForm(shop.url(0), "register", fields)),
  );
  const codes = answers.map(({ value }) => value.problems?.email.code ?? value.saved);
  expect(codes.toSorted()).toEqual(["emailTaken", "emailTaken", "emailTaken", true]);
  const { value } = await accountForm(shop.url(0), "logIn", rivals[codes.indexOf(true)]);
  expect(value).toEqual({ saved: true });
});
