import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { once } from "@/lib/base/once";
import { packagePath } from "@/lib/platform/paths";
import { type Browser, textOf } from "./browser";
import type { Turn } from "./overtaking";
import { isWaiting } from "./traffic";

const BOUNDARY = "stranger-form-boundary";
const ACTIONS = { login: "logInAction", register: "registerAction" };

/** A browser finds these in the page's scripts. */
const actionIds = once("actionIds", () => {
  const { node }: { node: Record<string, { exportedName: string }> } = JSON.parse(
    readFileSync(packagePath(".next", "server", "server-reference-manifest.json"), "utf8"),
  );
  return new Map(Object.entries(node).map(([id, { exportedName }]) => [exportedName, id]));
});

/** How React sends the arguments of a form's action: the previous state, and the fields. */
function encode(fields: Record<string, string>): string {
  const parts = [
    ...Object.entries(fields).map(([name, value]) => [`_1_${name}`, value]),
    ["0", '[{},"$K1"]'],
  ];
  const texts = parts.map(
    ([name, value]) => `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`,
  );
  return `${texts.join("")}--${BOUNDARY}--\r\n`;
}

/** Sends the page's form, and again for as long as the queue for passwords says to wait. */
export async function sendPasswordForm(
  browser: Browser,
  page: keyof typeof ACTIONS,
  fields: { email: string; password: string },
): Promise<Turn> {
  const call = {
    path: `/en/${page}`,
    headers: {
      accept: "text/x-component",
      "next-action": actionIds().get(ACTIONS[page]) ?? "",
      "content-type": `multipart/form-data; boundary=${BOUNDARY}`,
    },
    body: encode({ ...fields, locale: "en" }),
  };
  const askedAt = performance.now();
  let answer = await browser.send(call);
  while (isWaiting(answer)) {
    await sleep(Number(answer.headers["retry-after"]) * 1000 || 0);
    answer = await browser.send(call);
  }
  const servedAt = performance.now();
  const text = textOf(answer);
  if (text.includes('"saved":true')) return { askedAt, servedAt };
  const refusal = /"(?:refusal|problems)":\{.*?"code":"(\w+)"/.exec(text)?.[1];
  throw new Error(`The ${page} form was answered ${refusal ?? answer.status}`);
}
