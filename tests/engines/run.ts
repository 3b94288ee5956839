// One purchase each in Debian's WebKit and Firefox, from the login to the paid order. Arguments choose among them.
import assert from "node:assert/strict";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { hashPassword } from "@/lib/accounts/passwords/passwords";
import { aptDistribution } from "@/lib/local/debian";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { freePort } from "@/tests/support/program";
import { makeSale, until } from "@/tests/support/sales";
import startTestServers from "@/tests/support/servers";
import { type Shop, startShop } from "@/tests/support/shop";
import { makeShopper } from "@/tests/support/shoppers";
import { type Engine, STEP_TIMEOUT_MS } from "./engine";
import { launchFirefox } from "./firefox";
import { launchWebKit } from "./webkit";

const ENGINES = { webkit: launchWebKit, firefox: launchFirefox };
const PASSWORD = "correct horse";

const button = (label: string) =>
  `//main//button[contains(., "${label}")][not(@disabled or @aria-disabled="true")]`;

async function purchase(engine: Engine, shop: Shop) {
  const [sale, { id: userId, email }] = [await makeSale(shop), await makeShopper()];
  await shopDb().user.updateMany({ where: { id: userId }, data: await hashPassword(PASSWORD) });
  // Not the drivers' own wait, which fails when the page is left meanwhile.
  const find = (xpath: string) => until(() => engine.find(xpath).catch(() => ""), STEP_TIMEOUT_MS);
  await engine.open(`${shop.url()}/en/sales/${sale.id}`);
  await engine.click(await find(button("Log in to buy")));
  await engine.type(await find('//input[@name="email"]'), email);
  await engine.type(await find('//input[@name="password"]'), PASSWORD);
  for (const label of ["Log in", "Buy now", "Check out", "Order and pay"])
    await engine.click(await find(button(label)));
  await find(`//*[text()="Thank you, it's paid"]`);
  const orders = await saleDb().order.findMany({ where: { userId }, select: { status: true } });
  assert.deepEqual(orders, [{ status: "paid" }]);
}

async function purchaseInEach(names: string[], shop: Shop) {
  for (const name of names) {
    const home = await mkdtemp(join(process.env.TEST_FOLDER as string, name));
    const engine = await ENGINES[name]({ home, proxyPort: await freePort() });
    try {
      await purchase(engine, shop);
      console.log(`Bought and paid in ${name} ${engine.version}`);
    } catch (error) {
      console.error(
        `The purchase in ${name} failed. Its page says:\n${await engine.find("//body").then(engine.textOf).catch(String)}`,
      );
      throw error;
    } finally {
      await engine.stop();
    }
  }
}

if (!(await aptDistribution())?.startsWith("debian-")) throw new Error("This needs Debian's packages.");
const chosen = process.argv.slice(2);
const stopServers = await startTestServers({});
try {
  const shop = await startShop({ instances: 1, demo: true });
  await purchaseInEach(chosen.length > 0 ? chosen : Object.keys(ENGINES), shop).finally(shop.stop);
} finally {
  await stopServers();
}
// The hashing threads would keep the process alive.
process.exit();
