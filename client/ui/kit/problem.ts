import { ZodError } from "zod";
import { ApiError } from "../../net/api.ts";

/** Something that the player asked for and cannot have, in words meant for them. */
export class Refusal extends Error {}

/** What to tell the player. Anything that is not a refusal is a fault, and is reported as one. */
export function problemText(error: unknown): string {
  if (error instanceof ApiError || error instanceof Refusal) return error.message;
  if (error instanceof ZodError) return error.issues.map(({ message }) => message).join(" ");
  reportError(error);
  return "Something went wrong. Please try again.";
}
