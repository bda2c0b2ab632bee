import type { z } from "zod";
import type { ErrorCode } from "../../shared/protocol/http.ts";

/** A request that was understood and turned down. Its message is fit to show to whoever asked. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const tooMuchWork = () =>
  new Refusal(
    "rate_limited",
    "That is too much loading and saving in a short time. Nothing was changed; try again in a moment.",
  );

/** Checks what a client sent. */
export function parseRequest<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new Refusal("bad_request", explain(result.error));
}

function explain({ issues: [issue] }: z.ZodError): string {
  // Messages written for players are whole sentences; zod's own need the field's name.
  if (issue?.message.endsWith(".")) return issue.message;
  return `Something is wrong with ${issue?.path.join(".") || "the request"}. ${issue?.message}.`;
}
