/** Resolves at the first signal to stop. Later ones are ignored: npm and the terminal both pass a Ctrl-C on. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}
