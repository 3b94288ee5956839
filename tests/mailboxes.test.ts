import { afterAll, beforeAll, expect, test } from "vitest";
import { shopDb } from "@/lib/platform/mysql/db";
import { accountForm, newAddress, PASSWORD } from "./support/accounts";
import { submitForm } from "./support/actions";
import { addContact, logInByCode, newEmail, newPhone, postJson } from "./support/codes";
import { changeSettings } from "./support/paying";
import { makeSale, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, me } from "./support/shoppers";
import { startSms } from "./support/sms";
import { type Smtp, startSmtp } from "./support/smtp";

// Real providers' addresses are used for their aliases. All mail stays at the server on loopback.

let shop: Shop;
let smtp: Smtp;
let sms: Awaited<ReturnType<typeof startSms>>;
beforeAll(async () => {
  [smtp, sms] = await Promise.all([startSmtp(), startSms()]);
  shop = await startShop({ instances: 1, env: { SMTP_URL: smtp.url, ...sms.env } });
});
afterAll(async () => {
  await shop.stop();
  await Promise.all([smtp.stop(), sms.stop()]);
});

const idOf = async (browser: { cookie: string }) => (await me(shop.url(), browser)).user?.id;
const register = (email: string) => accountForm(shop.url(), "register", { email, password: PASSWORD });
const logIn = (email: string) => accountForm(shop.url(), "logIn", { email, password: PASSWORD });
const ask = (to: string) => postJson(`${shop.url()}/api/login/code`, { to });
const asShopper = ({ cookie }) => ({ cookie, address: newAddress() });

test("aliases open one account, also at the same instant, and its mail goes to the address as it was given", async () => {
  const aliases = ["o.ne+a@gmail.com", "one+b@gmail.com", "on.e@googlemail.com"];
  const ids = await Promise.all(aliases.map(async (to) => idOf(await logInByCode(shop.url(), to))));
  expect(ids).toEqual(Array(3).fill(expect.any(Number)));
  expect(new Set(ids).size).toBe(1);
  for (const alias of aliases) await smtp.codeTo(alias);
  expect((await register("one+c@gmail.com")).value.problems).toEqual({ email: { code: "emailTaken" } });
  expect(
    (await addContact(shop.url(), "o.n.e@gmail.com", await logInByCode(shop.url(), newEmail()))).code,
  ).toBe("TAKEN");

  const { email } = await shopDb().user.findUniqueOrThrow({ where: { id: ids[0] } });
  expect(aliases).toContain(email);
  await submitForm(shop.url(), "forgot/actions.ts", "askForResetAction", { email: "one@gmail.com" });
  await until(() => smtp.to(email).some(({ link }) => link.includes("/reset/")));
});

test("an alias logs in by password, and at a company a dot makes another person", async () => {
  const id = await idOf(await register("t.wo@gmail.com"));
  expect(await idOf(await logIn("two+x@gmail.com"))).toBe(id);
  const people = await Promise.all(["a.b@company.example", "ab@company.example"].map(register));
  expect(people.map(({ value }) => value.saved)).toEqual([true, true]);
});

test("a stranger who registered an alias keeps nothing once the mailbox's owner proves it", async () => {
  const stranger = await register("th.ree+x@gmail.com");
  const id = await idOf(stranger);
  expect(await idOf(await logInByCode(shop.url(), "three@gmail.com"))).toBe(id);
  expect(await idOf(stranger)).toBeUndefined();
  expect(await shopDb().user.findUnique({ where: { id } })).toMatchObject({ email: "three@gmail.com" });
});

test("aliases share one mailbox's allowance of codes", async () => {
  const answers = await Promise.all(Array.from({ length: 12 }, (_, tag) => ask(`four+${tag}@gmail.com`)));
  expect(answers.filter(({ status }) => status === 202)).toHaveLength(10);
});

test("an invitation admits its mailbox's account, once that is proved", async () => {
  const sale = await makeSale(shop, {
    rules: [{ kind: "allowList", value: "fi.ve@gmail.com\nsix@shop.example" }],
  });
  for (const email of ["five+shop@gmail.com", "six@shop.example"]) {
    const shopper = asShopper(await register(email));
    expect(await buy(shop.url(), shopper, sale)).toMatchObject({ code: "NOT_ELIGIBLE", rule: "allowList" });
    await addContact(shop.url(), email, shopper);
    expect((await buy(shop.url(), shopper, sale)).code).toBe("OK");
  }
});

test("the rule for verified phones admits a shopper once they have added one", async () => {
  const sale = await makeSale(shop, { rules: [{ kind: "verifiedPhone", value: "true" }] });
  const shopper = asShopper(await logInByCode(shop.url(), newEmail()));
  expect(await buy(shop.url(), shopper, sale)).toMatchObject({ code: "NOT_ELIGIBLE", rule: "verifiedPhone" });
  await addContact(shop.url(), newPhone(), shopper);
  expect((await buy(shop.url(), shopper, sale)).code).toBe("OK");
});

test("a throwaway domain is refused until the merchant allows it, and an account that has one keeps its login", async () => {
  for (const to of ["seven@mailinator.com", "seven@sub.mailinator.com"])
    expect(await ask(to)).toMatchObject({ status: 400, problem: "throwaway" });
  expect((await register("seven@mailinator.com")).value.problems).toEqual({ email: { code: "throwaway" } });

  await changeSettings({ allowThrowawayMail: true });
  await until(async () => (await register("seven@mailinator.com")).value.saved);
  await changeSettings({ allowThrowawayMail: false });
  await until(async () => (await ask("eight@mailinator.com")).problem === "throwaway");
  expect((await logInByCode(shop.url(), "seven@mailinator.com")).code).toBe("OK");
});
