const BAR_WIDTH = 24;
const STEPS_ON_TERMINAL = 100;
const STEPS_IN_LOG = 4;

/** Returns what to call as the work gets done. Draws a bar on a terminal, and a few plain lines elsewhere. */
export function progress(label: string, total: number): (more?: number) => void {
  const { isTTY } = process.stderr;
  const steps = isTTY ? STEPS_ON_TERMINAL : STEPS_IN_LOG;
  let done = 0;
  let shownStep = 0;
  return (more = 1) => {
    done += more;
    const step = Math.floor((done / total) * steps);
    if (step === shownStep) return;
    shownStep = step;
    const count = `${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
    const bar = "█".repeat(Math.floor((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    process.stderr.write(
      isTTY
        ? `\r• ${label.padEnd(18)} ${bar} ${count}${done === total ? "\n" : ""}`
        : `• ${label}: ${count}\n`,
    );
  };
}
