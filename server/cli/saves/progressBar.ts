import { clearLine, cursorTo } from "node:readline";
import { SingleBar } from "cli-progress";
import type { ProgressOptions } from "../../durable/storage.ts";

/** Shows a bar on stderr while `work` runs, if that is a terminal. */
export async function withProgress<Result>(
  doing: string,
  work: (progress: ProgressOptions) => Promise<Result>,
): Promise<Result> {
  const bar = new SingleBar({
    format: `${doing} [{bar}] {value}/{total}, {eta_formatted} left`,
    barsize: 30,
    clearOnComplete: true,
    // Wrapping is then left on, and Ctrl-C cannot leave the terminal changed.
    linewrap: true,
  });
  let hasStarted = false;
  const onProgress = (done: number, total: number) => {
    if (!hasStarted) bar.start(total, done);
    hasStarted = true;
    bar.update(done);
  };
  return work({ onProgress }).finally(() => bar.stop());
}

/** Makes room for other output. The bar comes back below it. */
export function clearProgress(): void {
  if (!process.stderr.isTTY) return;
  cursorTo(process.stderr, 0);
  clearLine(process.stderr, 0);
}
