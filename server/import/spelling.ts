// The ways in which people, editors and word processors spell one and the same thing.

const plainly = (text: string) =>
  text
    .normalize("NFKC")
    .trim()
    .replace(/[\p{Pd}\u2212]/gu, "-");

/** Equal for `shield_durability`, `Shield-Durability` and `shieldDurability`. */
export const gistOf = (word: string): string =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");

/** Every id of this game is in lower case, and a dash in it may be a minus sign. */
export const asId = (text: string): string => plainly(text).toLowerCase();

/** Finds what a word means, however it is spelled. */
export function vocabulary<Meaning>(words: Iterable<readonly [string, Meaning]>) {
  const exact = new Map(words);
  const byGist = new Map(Array.from(exact, ([word, meaning]) => [gistOf(word), meaning]));
  return (text: string): Meaning | undefined => exact.get(text) ?? byGist.get(gistOf(text));
}

export const oneOf = <Word extends string>(words: readonly Word[]) =>
  vocabulary(words.map((word) => [word, word] as const));

const WHOLE_NUMBER = /^([+-]?\d{1,19})(?:\.0*)?$/;

/** Never through a double, which holds only 53 of a seed's 64 bits. */
export function exactInteger(text: string): string | undefined {
  const digits = WHOLE_NUMBER.exec(plainly(text))?.[1];
  return digits && BigInt(digits).toString();
}

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

export function numberIn(text: string): number | undefined {
  const plain = NUMBER.test(text) ? text : plainly(text);
  const number = Number(plain);
  return NUMBER.test(plain) && Number.isFinite(number) ? number : undefined;
}

/** `1,234` is a thousand in one country and one in another. */
export const isAmbiguousNumber = (text: string): boolean =>
  /^[+-]?\d[\d\s.,'’]*$/.test(plainly(text));

const BOOLEANS = new Map<string, boolean>([
  ...["true", "yes", "1"].map((word) => [word, true] as const),
  ...["false", "no", "0"].map((word) => [word, false] as const),
]);

export const booleanIn = (text: string) => BOOLEANS.get(asId(text));
