import { availableParallelism } from "node:os";
import { groupBy } from "@/lib/base/group-by";
import { CROWD_CONNECTIONS, type Told } from "@/lib/demo/crowd";

const WORDING: Partial<Record<Told["code"], string>> = {
  OK: 'Told "You got it"',
  SOLD_OUT: 'Told "Sold out"',
  NO_ANSWER: "Got no answer",
};

type Results = { units: number; sold: number; told: Told[]; retries: number };

function count(value: number): string {
  return value.toLocaleString("en");
}

function seconds(ms = 0): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

function waitsOf(told: Told[]): number[] {
  return told.map(({ waitMs }) => waitMs).sort((a, b) => a - b);
}

export function rehearsalReport({ units, sold, told, retries }: Results): string {
  const byCode = groupBy(told, ({ code }) => code);
  const waits = waitsOf(told);
  const within = (share: number): string => seconds(waits[Math.ceil(waits.length * share) - 1]);
  const rows = [
    ["Shoppers", count(told.length)],
    ["Units sold", `${count(sold)} of ${count(units)}`],
    ...[...byCode].map(([code, group]) => [WORDING[code] ?? `Told ${code}`, count(group.length)]),
    ["Calls sent again", count(retries)],
    ["Sold out after", sold < units ? "it did not" : seconds(waitsOf(byCode.get("OK") ?? []).at(-1))],
    [byCode.has("NO_ANSWER") ? "Gave up after" : "All answered after", within(1)],
    ["Half waited at most", `${within(0.5)} (p50)`],
    ["99% waited at most", `${within(0.99)} (p99)`],
  ];
  return [
    "",
    ...rows.map(([name = "", value]) => `  ${name.padEnd(22)}${value}`),
    "",
    `Times count from the moment at which all pressed Buy, over ${CROWD_CONNECTIONS} connections.`,
    `The crowd shared this machine (cores: ${availableParallelism()}) with the shop, and had no network between them.`,
  ].join("\n");
}
