/** One run of a scenario. */
export type Run = {
  value: number;
  connections?: number;
  p50Ms?: number;
  p99Ms?: number;
  /** Microseconds of CPU per request: in the server, and in MySQL and Redis together. */
  cpuUs?: [number, number];
  /** Answers other than the expected one, and errors. */
  unexpected?: number;
  generatorLoad?: number;
  note?: string;
};

export type Figure = { name: string; unit: string; runs: Run[] };

/** The figure must be at least, or at most, `times` the yardstick's, or `times` itself where there is none. */
export type Target = { bound: "least" | "most"; times: number; of?: Figure };

export function median(values: number[]): number {
  return percentile(values, 50);
}

export function percentile(values: number[], percent: number): number {
  return (
    values.toSorted((a, b) => a - b)[
      Math.min(values.length - 1, Math.floor((values.length * percent) / 100))
    ] ?? Number.NaN
  );
}

function middle(figure: Figure, pick: (run: Run) => number | undefined = (run) => run.value): number {
  return median(figure.runs.map((run) => pick(run) ?? Number.NaN));
}

function shown(value: number): string {
  return Number.isNaN(value) ? "" : value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

function verdict(figure: Figure, { bound, times, of }: Target): string[] {
  const ratio = middle(figure) / (of ? middle(of) : 1);
  const met = bound === "least" ? ratio >= times : ratio <= times;
  const errors = figure.runs.reduce((sum, run) => sum + (run.unexpected ?? 0), 0);
  const wanted = `${bound === "least" ? "≥" : "≤"} ${times}${of ? ` × ${of.name}` : ` ${figure.unit}`}`;
  return [
    wanted,
    `${of ? `${shown(ratio)} ×, ` : ""}${met && errors === 0 ? "met" : "**short**"}${errors > 0 ? `, ${errors} errors` : ""}`,
  ];
}

export const TABLE_HEAD = `| Scenario | Connections | Median | Range | p50 / p99 ms | CPU µs: server + stores | Target | Result |\n|${"---|".repeat(8)}`;

export function tableRow(figure: Figure, target?: Target): string {
  const values = figure.runs.map((run) => run.value);
  const pair = (first: number, joint: string, second: number): string =>
    Number.isNaN(first) ? "" : `${shown(first)}${joint}${shown(second)}`;
  const cells = [
    figure.name,
    figure.runs[0]?.connections?.toLocaleString("en") ?? "",
    `${shown(middle(figure))} ${figure.unit}`,
    pair(Math.min(...values), "–", Math.max(...values)),
    pair(
      middle(figure, (run) => run.p50Ms),
      " / ",
      middle(figure, (run) => run.p99Ms),
    ),
    pair(
      Math.round(middle(figure, (run) => run.cpuUs?.[0])),
      " + ",
      Math.round(middle(figure, (run) => run.cpuUs?.[1])),
    ),
    ...(target ? verdict(figure, target) : ["", ""]),
  ];
  return `| ${cells.join(" | ")} |`;
}

export function describeRun({ value, unexpected, generatorLoad, cpuUs, note }: Run, unit: string): string {
  const parts = [
    `${shown(value)} ${unit}`,
    cpuUs && `${cpuUs.map(Math.round).join(" + ")} µs`,
    generatorLoad && `wrk used ${Math.round(generatorLoad * 100)}% of a core`,
    unexpected && `${unexpected} unexpected`,
    note,
  ];
  return parts.filter(Boolean).join(", ");
}
