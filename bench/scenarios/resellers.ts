import type { IncomingMessage } from "node:http";
import type { Target } from "@/bench/figures";
import { inLanes } from "@/bench/pacing";
import { type Account, makeAccounts } from "@/bench/people/people";
import { emailField } from "@/lib/accounts/fields";
import { enterByProof } from "@/lib/accounts/identities/enter-by-proof";
import { isRefusedThrowaway } from "@/lib/accounts/identities/throwaway";
import { admit } from "@/lib/accounts/login/admit";
import { cookieName } from "@/lib/accounts/sessions/cookie";
import type { Address } from "@/lib/base/address";
import { groupBy } from "@/lib/base/group-by";
import type { Group } from "@/lib/fairness/groups";
import { reviewSale } from "@/lib/fairness/review";
import { clientAddress } from "@/lib/platform/limits/client-address";
import { saleDb } from "@/lib/platform/mysql/db";
import { buy, post, type TestShopper } from "@/tests/support/shoppers";
import type { Scenario, Scene } from "./scene";

const SEED = "bench";
const LANES = 64;

/** `refusedAtFirst`: by the limit per household, with the advice to name the flat. */
type Fate = {
  account: Account;
  stoppedBy?: "throwaway domain" | "mailbox" | "household" | "unusable address";
  refusedAtFirst?: boolean;
  userId?: number;
};

type Sale = { saleId: number; itemId: number };

/** What the routes for a login by code do, without the mail. */
async function logIn(account: Account, known: Set<number>): Promise<TestShopper | Fate> {
  const contact = { kind: "email", value: emailField.parse(account.email) } as const;
  if (await isRefusedThrowaway(contact)) return { account, stoppedBy: "throwaway domain" };
  const request = { socket: { remoteAddress: account.ip }, headers: {} } as IncomingMessage;
  const source = { address: clientAddress(request), browser: account.browser };
  const entry = await enterByProof(contact, "en", source);
  if ("refused" in entry) throw new Error(`${account.email} was refused: ${entry.refused}`);
  const { shopper } = entry;
  // An alias leads to an account that has had its turn.
  const isAlias = known.has(shopper.id);
  known.add(shopper.id);
  const { session } = await admit(shopper, source, "en");
  if (isAlias) return { account, stoppedBy: "mailbox" };
  return { ...shopper, email: contact.value, cookie: `${cookieName()}=${session}`, address: account.ip };
}

async function takePart({ shop }: Scene, sale: Sale, account: Account, shopper: TestShopper): Promise<Fate> {
  const { code, order } = await buy(shop.url, shopper, sale);
  if (!order) throw new Error(`${account.email} could not buy: ${code}`);
  const checkOut = async (address: Address): Promise<string> => {
    const body = { orderIds: [order.id], method: "test", address };
    let answer = "BUSY";
    for (let tries = 0; answer === "BUSY" && tries < 5; tries++)
      answer = (await post(`${shop.url}/api/checkout`, shopper, body)).code;
    return answer;
  };
  let answer = await checkOut(account.address);
  const refusedAtFirst = answer === "HOUSEHOLD_LIMIT";
  if (refusedAtFirst && account.fullAddress) answer = await checkOut(account.fullAddress);
  if (answer === "OK") {
    // The test card has no fingerprint.
    await saleDb().payment.updateMany({ where: { orderId: order.id }, data: { payer: account.card } });
    return { account, refusedAtFirst, userId: shopper.id };
  }
  if (answer !== "HOUSEHOLD_LIMIT" && answer !== "BAD_REQUEST")
    throw new Error(`${account.email} could not check out: ${answer}`);
  await post(`${shop.url}/api/reservations/${order.id}/drop`, shopper, {});
  return { account, refusedAtFirst, stoppedBy: answer === "BAD_REQUEST" ? "unusable address" : "household" };
}

function causesOf(fates: Fate[]): string {
  return [...groupBy(fates, ({ stoppedBy }) => stoppedBy)]
    .flatMap(([cause, own]) => (cause ? `${own.length} by ${cause}` : []))
    .join(", ");
}

function report({ bench }: Scene, fates: Fate[], groups: Group[]): void {
  const byId = new Map(fates.map((fate) => [fate.userId, fate]));
  const groupOf = new Map<number | undefined, Group>(
    groups.flatMap((group) => group.userIds.map((id) => [id, group] as const)),
  );
  const isWith = ({ userId }: Fate, matches: (other: Account) => boolean): boolean =>
    groupOf.get(userId)?.userIds.some((id) => id !== userId && matches((byId.get(id) as Fate).account)) ??
    false;
  const isStopped = ({ stoppedBy }: Fate): boolean => stoppedBy !== undefined;
  const isInStrong = ({ userId }: Fate): boolean => groupOf.get(userId)?.strong === true;
  // To be in a group with strangers alone gives nobody away.
  const isGrouped = (fate: Fate): boolean => isWith(fate, ({ person }) => person === fate.account.person);

  const honest = fates.filter(({ account }) => !account.reseller);
  const byReseller = groupBy(
    fates.filter(({ account }) => account.reseller),
    ({ account }) => account.person,
  );
  // A reseller's first account that gets a unit is their own share.
  const extra = [...byReseller.values()].flatMap((own) => {
    const share = own.find((fate) => !isStopped(fate)) ?? own[0];
    return own.filter((fate) => fate !== share);
  });
  const add = (name: string, all: Fate[], counts: (fate: Fate) => unknown, target?: Target): void => {
    const counted = all.filter(counts);
    const note = [`${counted.length} of ${all.length}`, causesOf(counted)].filter(Boolean).join(": ");
    bench.add({ name, unit: "%", runs: [{ value: (100 * counted.length) / all.length, note }] }, { target });
  };
  add("Resellers' extra accounts: stopped or grouped", extra, (fate) => isStopped(fate) || isGrouped(fate), {
    bound: "least",
    times: 95,
  });
  add("Resellers' extra accounts: stopped", extra, isStopped);
  add("Resellers' extra accounts: grouped", extra, isGrouped);
  add(
    "Resellers' extra accounts: grouped as likely one person",
    extra,
    (fate) => isGrouped(fate) && isInStrong(fate),
  );
  add("Honest shoppers: stopped", honest, isStopped, { bound: "most", times: 0.499 });
  add(
    "Honest shoppers: refused at first, and asked to name their flat",
    honest,
    (fate) => fate.refusedAtFirst,
  );
  add("Honest shoppers: in a group", honest, ({ userId }) => groupOf.has(userId));
  add("Honest shoppers: in a group that is likely one person", honest, isInStrong);
  add("Honest shoppers: in a group with a reseller", honest, (fate) =>
    isWith(fate, ({ reseller }) => reseller),
  );
}

/** Synthetic people buy in a sale with units for all. Run once, since their accounts stay. */
export const resellers: Scenario = async (scene) => {
  const { bench, shop } = scene;
  const accounts = makeAccounts(SEED);
  const waiting = accounts.slice(0, bench.scaled(accounts.length)).reverse();
  const sale = await bench.sale(shop, { perHousehold: true });
  const [fates, known] = [[] as Fate[], new Set<number>()];
  await inLanes(
    LANES,
    () => waiting.length > 0,
    async () => {
      const account = waiting.pop() as Account;
      const entered = await logIn(account, known);
      fates.push("cookie" in entered ? await takePart(scene, sale, account, entered) : entered);
    },
  );
  report(scene, fates, (await reviewSale(sale.id)).groups);
  await bench.auditAndClear();
};
