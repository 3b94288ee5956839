import { readdirSync, readFileSync } from "node:fs";
import { createConnection } from "mysql2/promise";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { migrate } from "@/lib/infra/migrate";
import { mysqlAddress } from "@/lib/infra/mysql-url";
import { packagePath } from "@/lib/infra/paths";
import { seckill } from "./support/program";
import { newDatabase, newShopEnv } from "./support/shop";

const PRISMA_TYPES = {
  ...{ int: "Int", bigint: "BigInt", tinyint: "Boolean", datetime: "DateTime" },
  ...{ char: "String", varchar: "String", text: "String", mediumtext: "String" },
  ...{ binary: "Bytes", varbinary: "Bytes", mediumblob: "Bytes", longblob: "Bytes" },
};

let env: Record<string, string>;
let db: Awaited<ReturnType<typeof createConnection>>;

beforeAll(async () => {
  env = await newShopEnv();
  Object.assign(process.env, env);
  db = await createConnection(mysqlAddress(env.DATABASE_URL));
});
beforeEach(async () => {
  const { database } = mysqlAddress(env.DATABASE_URL);
  for (const verb of ["DROP DATABASE", "CREATE DATABASE", "USE"]) await db.query(`${verb} ${database}`);
});
afterAll(() => db.end());

function schemaColumns() {
  const files = readdirSync(packagePath("prisma", "models"));
  const source = files
    .map((file) => readFileSync(packagePath("prisma", "models", file), "utf8"))
    .join("\n")
    .replace(/\/\/.*/g, "");
  const blocks = (kind) =>
    new Map(
      [...source.matchAll(new RegExp(`^${kind} (\\w+) {([^}]*)}`, "gm"))].map(([, name, body]) => [
        name,
        body,
      ]),
    );
  const [models, enums] = [blocks("model"), blocks("enum")];
  return [...models.values()].flatMap((body) =>
    [...body.matchAll(/^ +(\w+) +(\w+)(\?)?(.*)/gm)]
      .filter(([, , type]) => !models.has(type))
      .map(([, name, type, optional = "", rest]) => {
        const values = enums.get(type)?.trim().split(/\s+/);
        const column = /@map\("(\w+)"\)/.exec(rest)?.[1] ?? name;
        return `${/@@map\("(\w+)"\)/.exec(body)[1]}.${column} ${values ? `enum('${values.join("','")}')` : type}${optional}`;
      }),
  );
}

async function databaseColumns() {
  const [rows] = await db.query({
    sql: `SELECT table_name, column_name, data_type, column_type, is_nullable FROM information_schema.columns
          WHERE table_schema = DATABASE() AND table_name <> '_prisma_migrations'`,
    rowsAsArray: true,
  });
  return rows.map(
    ([table, column, type, fullType, nullable]) =>
      `${table}.${column} ${PRISMA_TYPES[type] ?? fullType}${nullable === "YES" ? "?" : ""}`,
  );
}

async function expectSchema() {
  expect((await databaseColumns()).sort()).toEqual(schemaColumns().sort());
}

test("the migrated database is the one that the Prisma schema describes, also when three instances migrate at once", async () => {
  await Promise.all([migrate(), migrate(), migrate()]);
  expect(schemaColumns()).toContain("seckill_goods.stock_count Int");
  await expectSchema();
});

test("a migration cut short between a step and its record resumes", async () => {
  await migrate();
  await db.query("DROP TABLE shop_event");
  const steps = "applied_steps_count - 2";
  await db.query(
    `UPDATE _prisma_migrations SET finished_at = NULL, applied_steps_count = ${steps} WHERE migration_name = '0001_shop'`,
  );
  await migrate();
  await expectSchema();
});

test("somebody else's table is never taken for the shop's", async () => {
  await db.query("CREATE TABLE goods (id INT PRIMARY KEY)");
  for (let attempt = 0; attempt < 2; attempt++)
    await expect(migrate()).rejects.toThrow("a database of its own");
});

test("a program older than its database refuses to run", async () => {
  await migrate();
  await db.query(
    "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', '', '9999_future_sale')",
  );
  await expect(migrate()).rejects.toThrow("9999_future_sale");
});

test("a shop refuses to run with its sale tables looked for in another place", async () => {
  expect((await seckill(["api-key", "create", "first"], env)).stderr).toContain("makes a new one");
  const moved = await seckill(["audit"], { ...env, SALE_DATABASE_URL: await newDatabase() });
  expect(moved).toMatchObject({ code: 1, stderr: expect.stringContaining("are not at SALE_DATABASE_URL") });
});

test("the audit makes no shop where there is none, and migrates none", async () => {
  const refusal = (text: string) => ({ code: 1, stdout: "", stderr: expect.stringContaining(text) });
  expect(await seckill(["audit"], { SECKILL_HOME: env.SECKILL_HOME })).toEqual(refusal("There is no shop"));
  expect(await seckill(["audit"], env)).toEqual(refusal("There is no shop"));
  expect(await databaseColumns()).toEqual([]);
  await seckill(["api-key", "create", "first"], env);
  await db.query("UPDATE _prisma_migrations SET finished_at = NULL WHERE migration_name = '0001_sale'");
  expect(await seckill(["audit"], env)).toEqual(refusal("from an earlier release"));
});
