import { startInstance } from "@/tests/support/program";
import { type Sms, startSms } from "@/tests/support/sms";
import { type Smtp, startSmtp } from "@/tests/support/smtp";
import { test as base } from "./test";

type Sending = { url: string; smtp: Smtp; sms: Sms };

/**
 * For the tests of one file: a further instance of the shared shop, with mail and SMS, which `page.goto("/en")` opens.
 * Not a worker's fixture, for which Playwright would start another worker with another shop.
 */
export function withSendingShop() {
  let sending: Sending;
  let stop: () => Promise<unknown>;
  const test = base.extend<{ sending: Sending }>({
    sending: ({ shop: _ }, use) => use(sending),
    baseURL: ({ shop: _ }, use) => use(sending?.url),
  });
  test.beforeAll(async ({ shop }) => {
    const [smtp, sms] = await Promise.all([startSmtp(), startSms()]);
    const instance = await startInstance({ ...shop.env, ...sms.env, SMTP_URL: smtp.url }, ["--demo"]);
    sending = { url: instance.url, smtp, sms };
    stop = () => instance.stop().then(() => Promise.all([smtp.stop(), sms.stop()]));
  });
  test.afterAll(() => stop());
  return test;
}
