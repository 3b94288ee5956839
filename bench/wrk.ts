import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { findProgram } from "@/lib/local/programs";
import { packagePath } from "@/lib/platform/paths";

/**
 * In its text, {n} is the request's number, {address} a new IP address and {cookie} the next shopper's. In its body,
 * "{id}" is the number that follows that cookie after a tab.
 */
export type Template = {
  method: "GET" | "POST";
  path: string;
  headers?: Record<string, string>;
  body?: object;
};

export type Load = {
  url: string;
  template: Template;
  cookies?: string[];
  connections: number;
  seconds: number;
  expect: { status: number; text: string };
};

export type LoadResult = {
  startedAt: number;
  seconds: number;
  expected: number;
  /** Other answers, and errors. */
  other: number;
  sample: string;
  p50Ms: number;
  p99Ms: number;
  /** Of one core. Near 1, the figure would be wrk's and not the server's. */
  generatorLoad: number;
};

const NUMBER_WIDTH = 10;
let nextNumber = 0;

export function requestText({ method, path, headers, body }: Template, url: string): string {
  const payload = body ? JSON.stringify(body).replace('"{id}"', "{id}") : "";
  const length = payload.replace(/\{(n|id)\}/g, "0".repeat(NUMBER_WIDTH)).length;
  const all = {
    host: new URL(url).host,
    "x-forwarded-for": "{address}",
    ...headers,
    ...(body && { "content-type": "application/json", "content-length": length }),
  };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${method} ${path} HTTP/1.1\r\n${lines.join("")}\r\n${payload}`;
}

/** No two requests of a benchmark share a number, and so none share a key. */
export async function wrk({
  url,
  template,
  cookies = [""],
  connections,
  seconds,
  expect,
}: Load): Promise<LoadResult> {
  const program = await findProgram("wrk", console.error);
  const [templateFile, cookieFile] = ["template", "cookies"].map((name) =>
    join(process.env.TEST_FOLDER as string, name),
  ) as [string, string];
  await writeFile(templateFile, requestText(template, url));
  await writeFile(cookieFile, `${cookies.join("\n")}\n`);
  const options = [
    "-t1",
    `-c${connections}`,
    `-d${seconds}s`,
    "--timeout",
    "30s",
    "-s",
    packagePath("bench", "load.lua"),
  ];
  const script = [templateFile, cookieFile, String(expect.status), expect.text, String(nextNumber)];
  const { stdout } = await promisify(execFile)(program.path, [...options, url, "--", ...script], {
    env: { ...process.env, ...program.env },
  });

  const fields = /^result\t(.*)$/m.exec(stdout)?.[1]?.split("\t") ?? [];
  const [micros = 0, expected = 0, other = 0, p50 = 0, p99 = 0, cpuSeconds = 0] = fields.map(Number);
  nextNumber += expected + other + connections + 2;
  const took = micros / 1e6;
  return {
    startedAt: Date.now() - took * 1000,
    seconds: took,
    expected,
    other,
    sample: fields[6] ?? "",
    p50Ms: p50 / 1000,
    p99Ms: p99 / 1000,
    generatorLoad: cpuSeconds / took,
  };
}
