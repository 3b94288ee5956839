import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { makeAdmin } from "@/e2e/support/accounts";
import { goodsVersion, readGoods } from "@/lib/catalog/goods-store";
import { lockNameSql, openConnection, withConnection } from "@/lib/platform/mysql/connection";
import { saleDb } from "@/lib/platform/mysql/db";
import { adjustStock } from "@/lib/sales/edit/adjust-stock";
import { saveGoods } from "@/lib/sales/edit/save-goods";
import { updateSale } from "@/lib/sales/edit/save-sale";
import { allowList } from "@/lib/sales/rules/allow-list";
import { readRules, readSale } from "@/lib/sales/sale-store";
import { findSale, refreshSnapshot } from "@/lib/sales/snapshot";
import { filledForm, makeGoods, openedForm, saleConsole } from "./support/sale-console";
import { edited, live, liveOrders, makeSale, seenBy, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, makeShopper, post, type TestShopper } from "./support/shoppers";

// One slow or odd thing harms nothing else.

let shop: Shop;
let admin: TestShopper;
let desk: ReturnType<typeof saleConsole>;

const invite = (...emails: string[]) => [{ kind: "allowList", value: emails.join("\n") }];

beforeAll(async () => {
  shop = await startShop({ instances: 1 });
  admin = await makeAdmin();
  desk = saleConsole(shop, admin);
});
afterAll(() => shop.stop());

/** Runs `start` while another connection holds what `lockSql` takes, and `meanwhile` once it waits for that. */
async function whileBlocked<T>(
  lockSql: string,
  waitsIn: string,
  start: () => Promise<T>,
  meanwhile: (rival) => Promise<void>,
) {
  const rival = await openConnection("sale");
  await rival.query("BEGIN");
  await rival.query(lockSql);
  const work = start();
  try {
    const waiting =
      "SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE ? AND id <> CONNECTION_ID()";
    await until(async () => (await rival.query(waiting, [waitsIn]))[0].length > 0);
    await meanwhile(rival);
  } finally {
    rival.destroy();
  }
  return work;
}

function expectUnlocked(listingId: number) {
  return withConnection("sale", async (connection) => {
    const [rows] = await connection.query("SELECT id FROM listing WHERE id = ? FOR UPDATE NOWAIT", [
      listingId,
    ]);
    expect(rows).toEqual([{ id: listingId }]);
  });
}

describe("a list of invited buyers", () => {
  test("is compiled once while its sale is on, and never once that is long over", async () => {
    const over = { startTime: Date.now() - 3 * 3_600_000, endTime: Date.now() - 2 * 3_600_000 };
    const [past, current] = [
      await makeSale(shop, { ...over, rules: invite("ann@shop.example") }),
      await makeSale(shop, { rules: invite("bo@shop.example") }),
    ];
    const compile = vi.spyOn(allowList, "compile");
    edited(await updateSale(current.id, (sale) => ({ ...sale, name: "Renamed" }), "test"));
    await refreshSnapshot();
    expect(await findSale(past.id)).toMatchObject({ id: past.id });
    expect(compile).not.toHaveBeenCalled();
    compile.mockRestore();

    const shopper = await makeShopper();
    expect((await buy(shop.url(), shopper, past)).code).toBe("ENDED");
    edited(await updateSale(past.id, (sale) => ({ ...sale, endTime: Date.now() + 60_000 }), "test"));
    await seenBy(shop, await readSale(past.id));
    expect((await buy(shop.url(), shopper, past)).rule).toBe("allowList");
  });

  test("is read and written before its sale's buyers are stopped", async () => {
    const sale = await makeSale(shop, { rules: invite("ann@shop.example") });
    const rules = invite("Bo <BO@shop.example>");
    const result = await whileBlocked(
      `SELECT 1 FROM sale_rule WHERE sale_id = ${sale.id} FOR UPDATE`,
      "DELETE FROM `sale_rule`%",
      () => updateSale(sale.id, (current) => ({ ...current, rules }), "test"),
      () => expectUnlocked(sale.listingId),
    );
    expect(edited(result).rulesRevision).toBe(sale.rulesRevision + 1);
    expect(await readRules(sale.id)).toEqual(invite("bo@shop.example"));

    const compile = vi.spyOn(allowList, "compile");
    const again = await whileBlocked(
      `SELECT 1 FROM sale WHERE id = ${sale.id} FOR UPDATE`,
      "SELECT id FROM sale WHERE%",
      () => updateSale(sale.id, (current) => ({ ...current, rules }), "test"),
      async () => expect(compile).toHaveBeenCalledOnce(),
    );
    expect(compile).toHaveBeenCalledOnce();
    compile.mockRestore();
    expect(edited(again).rulesRevision).toBe(sale.rulesRevision + 1);
  });
});

describe("the catalogue", () => {
  test("a restock that waits for it does not stop the sale's buyers", async () => {
    const sale = await desk.publish(await filledForm((await makeGoods([10])).id, 3));
    const restock = (delta: number) =>
      adjustStock({ saleId: sale.id, itemId: sale.itemId, delta, reason: "Found more", actor: "test" });
    const result = await whileBlocked(
      "LOCK TABLES goods_variant WRITE",
      "SELECT %goods_variant%",
      () => restock(7),
      () => expectUnlocked(sale.listings[0].id),
    );
    expect(edited(result).listings[0].items[0].stockListed).toBe(10);
    expect((await restock(1)).problem).toMatchObject({ code: "OVER_CATALOG_STOCK", units: 10 });
  });

  test("goods that were saved are reported as saved, whatever became of the lock meanwhile", async () => {
    const goods = await readGoods((await makeGoods([10])).id);
    const { id, archived: _, ...terms } = goods;
    const request = { edits: { id, version: goodsVersion(goods) }, currency: "USD", actor: "test" };
    const result = await whileBlocked(
      `SELECT 1 FROM goods WHERE id = ${id} FOR UPDATE`,
      "UPDATE `goods`%",
      () => saveGoods({ ...request, terms: { ...terms, name: "Kettle" } }),
      async (rival) => {
        const [[{ holder }]] = await rival.query(
          `SELECT IS_USED_LOCK(${lockNameSql("seckill-catalog")}) AS holder`,
        );
        await rival.query(`KILL ${holder}`);
      },
    );
    expect([result, (await readGoods(id)).name]).toEqual([{ id }, "Kettle"]);
  });
});

describe.each([
  { kind: "country", value: "Atlantis" },
  { kind: "moonPhase", value: "full" },
])("a stored rule $kind that cannot be read", (rule) => {
  const spoil = async ({ id }) => {
    await saleDb().saleRule.createMany({ data: { ...rule, saleId: id, position: 0 } });
    const data = { revision: { increment: 1 }, rulesRevision: { increment: 1 } };
    await saleDb().sale.updateMany({ where: { id }, data });
  };
  const health = async () =>
    (await fetch(`${shop.url()}/en/admin/health`, { headers: { cookie: admin.cookie } })).text();

  test("stops only its own sale, shows in Health, and is mended in the form", async () => {
    const [draft, bad] = [
      await makeSale(shop, { status: "draft", name: `Draft ${rule.kind}` }),
      await makeSale(shop, { name: `Spoilt ${rule.kind}` }),
    ];
    await Promise.all([spoil(draft), spoil(bad)]);
    await until(async () => (await live(shop.url(), bad.id)).phase === "paused");
    // Made afterwards, so it shows that the poll goes on.
    const good = await makeSale(shop);
    const shopper = await makeShopper();
    expect((await buy(shop.url(), shopper, good)).code).toBe("OK");
    expect((await buy(shop.url(), shopper, bad)).code).toBe("PAUSED");
    const wish = { saleId: bad.id, itemId: bad.itemId, quantity: 1 };
    expect((await post(`${shop.url()}/api/line`, shopper, wish)).code).toBe("PAUSED");
    expect(await liveOrders(bad.id)).toEqual([]);
    await until(async () => (await health()).includes(`/admin/sales/${bad.id}/edit`));
    expect(await health()).toContain(draft.name);
    const salePage = await fetch(`${shop.url()}/en/admin/sales/${bad.id}`, {
      headers: { cookie: admin.cookie },
    });
    expect(await salePage.text()).toMatch(/>Nobody can buy, because one of this sale/);

    for (const { id } of [draft, bad])
      expect(await desk.save({ ...(await openedForm(id)), rules: [] })).toEqual({ saleId: id });
    await seenBy(shop, await readSale(bad.id));
    expect((await buy(shop.url(), shopper, bad)).code).toBe("OK");
    await until(async () => !(await health()).includes(bad.name));
  });
});
