import { hashPassword } from "@/lib/accounts/passwords/passwords";
import { Browser } from "@/lib/demo/drop/browser";
import { sendPasswordForm } from "@/lib/demo/drop/by-password";
import type { Turn } from "@/lib/demo/drop/overtaking";
import type { Traffic } from "@/lib/demo/drop/traffic";
import { shopDb } from "@/lib/platform/mysql/db";
import { userIdOf } from "./crowd";

const ACCOUNTS = 5000;
const PASSWORD = "a benchmark's password";

/** Gives some of the crowd a password. Each call of the result logs the next one in, from a new browser. */
export async function passwordLogins(crowd: string[]): Promise<(traffic: Traffic) => Promise<Turn>> {
  const hashed = await hashPassword(PASSWORD);
  if (hashed === "busy") throw new Error("The password could not be hashed");
  const where = { id: { in: crowd.slice(0, ACCOUNTS).map(userIdOf) } };
  await shopDb().user.updateMany({ where, data: hashed });
  const users = await shopDb().user.findMany({ where, select: { email: true } });
  let turn = 0;
  return (traffic) => {
    const browser = new Browser(traffic);
    const fields = { email: users[turn++ % users.length]?.email as string, password: PASSWORD };
    return sendPasswordForm(browser, "login", fields).finally(() => browser.close());
  };
}
