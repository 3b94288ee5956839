import { percentile, type Run } from "@/bench/figures";
import { watchCpu } from "@/bench/machine";
import { inLanes } from "@/bench/pacing";
import { passwordLogins } from "@/bench/password-logins";
import { Browser } from "@/lib/demo/drop/browser";
import { logInByCode } from "@/lib/demo/drop/by-code";
import { strangerEmails } from "@/lib/demo/drop/drop";
import type { Mailbox } from "@/lib/demo/drop/mailbox";
import { Traffic } from "@/lib/demo/drop/traffic";
import { shopDb } from "@/lib/platform/mysql/db";
import { atLeast, type Scenario, type Scene } from "./scene";

/** Enough to keep each way in busy, and few enough that the last are soon in. */
const LANES = { password: 16, code: 128 };

/** Logins a second, by the accounts that MySQL has as logged in since the start. */
async function sustain(
  { bench, shop }: Scene,
  lanes: number,
  logIn: (traffic: Traffic) => Promise<unknown>,
): Promise<Run> {
  const traffic = new Traffic(shop.url);
  const errors: string[] = [];
  const cpu = watchCpu(shop.pids, bench.plan.storePids);
  const start = new Date();
  const times = await inLanes(
    lanes,
    () => Date.now() < Number(start) + bench.plan.seconds * 1000,
    () => logIn(traffic).catch(({ message }) => errors.push(message)),
  );
  const seconds = (Date.now() - Number(start)) / 1000;
  const note = [cpu(), ...new Set(errors), ...traffic.failures.keys()].join("; ");
  const count = await shopDb().user.count({ where: { lastLoginAt: { gte: start } } });
  return {
    value: count / seconds,
    connections: lanes,
    p50Ms: percentile(times, 50),
    p99Ms: percentile(times, 99),
    unexpected: traffic.failed + Math.max(errors.length, Math.abs(times.length - count)),
    note,
  };
}

/** Each login by code is a newcomer's, which makes the account too. */
export const logins: Scenario = async (scene) => {
  const { bench, crowd } = scene;
  const byPassword = await passwordLogins(crowd);
  const byCode = (traffic: Traffic): Promise<void> => {
    const browser = new Browser(traffic);
    const [email = ""] = strangerEmails(1, scene.mailbox);
    return logInByCode(browser, email, scene.mailbox as Mailbox).finally(() => browser.close());
  };
  await byPassword(new Traffic(scene.shop.url));
  const passwords = await bench.figure("password logins", "/s", () =>
    sustain(scene, LANES.password, byPassword),
  );
  await sustain(scene, LANES.code, byCode);
  await bench.figure(
    "Logins by code",
    "/s",
    () => sustain(scene, LANES.code, byCode),
    atLeast(20, passwords),
  );
};
