import { availableParallelism } from "node:os";
import { groupBy } from "@/lib/base/group-by";
import { CROWD_CONNECTIONS, type Told } from "@/lib/demo/crowd";
import { type Drop, paymentWaitsMs, troublesOf, verdictWaitsMs } from "@/lib/demo/drop/drop";
import { mostOvertakers } from "@/lib/demo/drop/overtaking";

const WORDING: Partial<Record<Told["code"], string>> = {
  OK: 'Told "You got it"',
  SOLD_OUT: 'Told "Sold out"',
  NO_ANSWER: "Got no answer",
};

type Sales = { units: number; sold: number };

function count(value: number): string {
  return value.toLocaleString("en");
}

/** The wait that this share of them did not pass. */
function within(waitsMs: number[], share: number): string {
  const ms = waitsMs.toSorted((a, b) => a - b)[Math.ceil(waitsMs.length * share) - 1];
  return Number.isFinite(ms) ? `${(Number(ms) / 1000).toFixed(2)} s` : "never";
}

function answerRows(told: Pick<Told, "code">[]): string[][] {
  return [...groupBy(told, ({ code }) => code)].map(([code, group]) => [
    WORDING[code] ?? `Told ${code}`,
    count(group.length),
  ]);
}

function table(rows: string[][], notes: string[]): string {
  const width = Math.max(...rows.map(([name = ""]) => name.length)) + 4;
  return [
    "",
    ...rows.map(([name = "", value]) => `  ${name.padEnd(width)}${value}`),
    "",
    ...notes,
    `The crowd shared this machine (cores: ${availableParallelism()}) with the shop, and had no network between them.`,
  ].join("\n");
}

export function rushReport({
  units,
  sold,
  told,
  retries,
}: Sales & { told: Told[]; retries: number }): string {
  const waits = told.map(({ waitMs }) => waitMs);
  const wins = told.flatMap(({ code, waitMs }) => (code === "OK" ? waitMs : []));
  const rows = [
    ["Shoppers", count(told.length)],
    ["Units sold", `${count(sold)} of ${count(units)}`],
    ...answerRows(told),
    ["Calls sent again", count(retries)],
    ["Sold out after", sold < units ? "it did not" : within(wins, 1)],
    [
      told.some(({ code }) => code === "NO_ANSWER") ? "Gave up after" : "All answered after",
      within(waits, 1),
    ],
    ["Half waited at most", `${within(waits, 0.5)} (p50)`],
    ["99% waited at most", `${within(waits, 0.99)} (p99)`],
  ];
  return table(rows, [
    `Times count from the moment at which all pressed Buy, over ${CROWD_CONNECTIONS} connections.`,
  ]);
}

/** Without `mails`, the crowd came in by password. */
export function dropReport(
  results: Drop & Sales & { seconds: number; paid: number; mails?: number },
): string {
  const { visits, traffic, seconds, units, sold, paid, mails } = results;
  const firstAt = visits[0]?.arrivedAt ?? 0;
  const wins = visits.flatMap(({ told }) => (told?.code === "OK" ? told.at - firstAt : []));
  const spread = (waits: number[]): string =>
    `half within ${within(waits, 0.5)}, 99% within ${within(waits, 0.99)}, all within ${within(waits, 1)}`;
  const rows = [
    [
      "Strangers",
      `${count(visits.length)} in ${seconds} s, ${mails === undefined ? "by password" : "by mailed code"}`,
    ],
    ["Units sold", `${count(sold)} of ${count(units)}`],
    ["Orders paid", count(paid)],
    ...answerRows(visits.flatMap(({ told }) => told ?? [])),
    ["Sold out after", sold < units ? "it did not" : within(wins, 1)],
    ["From arriving to that answer", spread(verdictWaitsMs(visits))],
    ["From winning to paid", spread(paymentWaitsMs(visits))],
    mails === undefined
      ? [
          "Let in out of turn",
          `at most ${count(mostOvertakers(visits.flatMap(({ turn }) => turn ?? [])))} ahead of any one stranger`,
        ]
      : ["Mails received", count(mails)],
    ["Requests", `${count(traffic.requests)}, of which ${count(traffic.failed)} failed`],
  ];
  return table(rows, [
    ...troublesOf(results).map((line) => `Trouble: ${line}`),
    "Nobody stopped to read or type.",
    ...(mails === undefined
      ? []
      : ["Mail came at once. A real provider is slower, and limits how many it sends a second."]),
  ]);
}
