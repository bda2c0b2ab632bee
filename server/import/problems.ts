import { Refusal } from "../access/refusal.ts";

const MAX_QUOTED_LENGTH = 60;
const MAX_NOTES = 200;

export const badFile = (cause: string) => new Refusal("bad_request", cause);

export const tooMuch = (what: string) => new Refusal("too_large", `The save has ${what}.`);

export const foreignFile = (evidence: string) =>
  badFile(`This is not a save of Ascent or of Ascent of the Mortal: ${evidence}.`);

/** A file's text as a message shows it: short, and unable to steer a terminal. */
export function quote(text: string): string {
  const short = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
  return JSON.stringify(short.replace(/\p{Cc}/gu, " "));
}

/** What an import changed or left out: each thing once, and no more than anyone would read. */
export class Notes {
  readonly #kept = new Set<string>();
  #overflow = 0;

  readonly add = (text: string): void => {
    if (this.#kept.size < MAX_NOTES) this.#kept.add(text);
    else this.#overflow++;
  };

  list(): string[] {
    return this.#overflow > 0 ? [...this.#kept, `and ${this.#overflow} more`] : [...this.#kept];
  }
}
