import pino, { type Logger } from "pino";

const MAX_WAITING_BYTES = 1024 * 1024;

/**
 * Logs to stderr, and loses lines rather than wait for it. Pino's own destination tries a failed
 * write again for ever, which on a full disk would freeze every game.
 */
export function openLog(level: string): Logger {
  const { stdout, stderr } = process;
  for (const stream of [stdout, stderr]) stream.removeAllListeners("error").on("error", () => {});
  const write = (line: string) => {
    if (stderr.writableLength < MAX_WAITING_BYTES) stderr.write(line);
  };
  return pino({ level }, { write });
}
