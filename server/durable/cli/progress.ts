import { clearLine, cursorTo } from "node:readline";

/** Rewrites one line on a terminal, and adds a line anywhere else. Empty text clears it. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (stderr.isTTY) {
    cursorTo(stderr, 0);
    stderr.write(text.slice(0, stderr.columns - 1));
    clearLine(stderr, 1);
  } else if (text) stderr.write(`${text}\n`);
}

/** Aborts at Ctrl-C or SIGTERM, so that a long command can clean up and still report. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => controller.abort());
  return controller.signal;
}
