import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { callAction, formOf } from "@/tests/support/actions";
import type { Network } from "./client";
import type { Random } from "./random";
import type { Purchase, Reply, Round } from "./record";
import type { App, Stage } from "./stage";
import { PLENTIFUL, SCARCE } from "./trader";

const PASSWORD = "a chaotic password";
const ACTION_PATIENCE_MS = 8000;

type Answer = { code: string; order?: { id: number }; ticket?: string };

/** Does what the pages do: buys, joins the line, pays, cancels, lets holds lapse, and logs in again when asked to. */
export class Shopper {
  constructor(
    private readonly network: Network,
    private readonly email: string,
    private readonly address: string,
    private cookie: string,
  ) {}

  async #post(app: App, path: string, body: object, headers?: Record<string, string>): Promise<Answer> {
    const own = { cookie: this.cookie, "x-forwarded-for": this.address, ...headers };
    const answer = (await this.network.call<Answer>(app, path, own, body)) ?? { code: "NO_REPLY" };
    if (answer.code === "LOGIN_REQUIRED") {
      const form = formOf({ email: this.email, password: PASSWORD });
      this.cookie =
        (await this.#act(app, "login/actions.ts", "logInAction", [{}, form]))?.cookie || this.cookie;
    }
    return answer;
  }

  #act(
    app: App,
    file: string,
    name: string,
    args: unknown[],
    path?: string,
  ): Promise<{ value: unknown; cookie: string } | undefined> {
    const acting = callAction(app.url, file, name, args, {
      cookie: this.cookie,
      address: this.address,
      path,
    });
    return Promise.race([
      acting.catch(() => undefined),
      sleep(ACTION_PATIENCE_MS, undefined, { ref: false }),
    ]);
  }

  /** An action on an order succeeds with an empty answer. */
  async #confirms(app: App, name: string, orderId: number, ...args: unknown[]): Promise<boolean> {
    const result = await this.#act(
      app,
      "(store)/orders/[orderId]/actions.ts",
      name,
      [orderId, ...args],
      `/en/orders/${orderId}`,
    );
    return JSON.stringify(result?.value) === "{}";
  }

  async #settle(round: Round, orderId: number, random: Random): Promise<void> {
    const pay = async (): Promise<unknown> =>
      (await this.#confirms(random.pick(this.network.apps), "payAction", orderId, { button: "testCard" })) &&
      round.paid.push(orderId);
    const cancel = async (): Promise<unknown> =>
      (await this.#confirms(random.pick(this.network.apps), "cancelAction", orderId)) &&
      round.cancelled.push(orderId);
    // Most holds are left to expire. Some are paid and cancelled at once.
    await Promise.all(
      random.pick([[pay], [cancel], [pay, cancel], ...Array(12).fill([])]).map((act: typeof pay) => act()),
    );
  }

  async #joinLine(round: Round, app: App, wish: object): Promise<void> {
    round.joiners.push(this.email);
    const { ticket } = await this.#post(app, "/api/line", wish);
    if (ticket) round.tickets.push({ buyer: this.email, ticket });
  }

  async shop(round: Round, random: Random, stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted) {
      const wish = {
        saleId: round.saleId,
        itemId: random.pick([SCARCE, PLENTIFUL]),
        quantity: random.int(1, 2),
      };
      const purchase: Purchase = { ...wish, via: "shop", buyer: this.email, key: randomUUID(), replies: [] };
      round.purchases.push(purchase);
      const send = async (app: App, retry: boolean): Promise<Reply> => {
        const headers = { "idempotency-key": purchase.key, ...(retry && { "idempotency-retry": "1" }) };
        const { code, order } = await this.#post(app, "/api/seckill", wish, headers);
        return { code, orderId: order?.id };
      };
      const { code, orderId } = await this.network.insist(purchase, random, stopping, send);
      if (orderId) await this.#settle(round, orderId, random);
      else if (code === "SOLD_OUT" && random.chance(10))
        await this.#joinLine(round, random.pick(this.network.apps), wish);
      await sleep(random.int(200, 600));
    }
  }
}

export async function makeShoppers(stage: Stage, network: Network, count: number): Promise<Shopper[]> {
  const { stdout } = await stage.run("demo-shoppers", String(count));
  const accounts: { email: string; cookie: string }[] = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  // Demo shoppers have no password, so they get that of one who registered.
  const email = "chaos@demo.example";
  await callAction((stage.apps[0] as App).url, "register/actions.ts", "registerAction", [
    {},
    formOf({ email, password: PASSWORD }),
  ]);
  await stage.withMysql((db) =>
    db.query(
      "UPDATE seckill_user u JOIN seckill_user model ON model.email = ? SET u.password_hash = model.password_hash WHERE u.email IN (?)",
      [email, accounts.map((account) => account.email)],
    ),
  );
  return accounts.map(
    (account, index) => new Shopper(network, account.email, `198.51.100.${index + 1}`, account.cookie),
  );
}
