type Log = (fields: Record<string, unknown>, message: string) => void;

/** The part of a pino logger that the engine uses. */
export type Logger = { info: Log; warn: Log; error: Log };

/** The default: a failing disk must never go unmentioned. */
export const consoleLogger: Logger = {
  info() {},
  warn: (fields, message) => console.warn(message, fields),
  error: (fields, message) => console.error(message, fields),
};
