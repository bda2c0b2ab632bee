/** About how many values are stringified in one step. */
const STEP_WEIGHT = 2048;
const CHARACTERS_PER_VALUE = 32;
const STEP_CHARACTERS = STEP_WEIGHT * CHARACTERS_PER_VALUE;

const MAX_BYTES_PER_CHARACTER = 3;
const STEP_BYTES = 1024 * 1024;

/**
 * `JSON.stringify` of plain JSON into UTF-8, in steps of well under a millisecond. It fills one buffer,
 * because each new one may make V8 spend up to 10 ms on collecting garbage.
 */
export function* serializeInSteps(
  document: unknown,
  expectedBytes: number,
): Generator<void, Buffer> {
  let bytes = Buffer.alloc(0);
  let length = 0;
  for (const text of stepsOf(document)) {
    if (length > 0) yield;
    const most = length + text.length * MAX_BYTES_PER_CHARACTER;
    if (most > bytes.length) {
      const grown = Buffer.allocUnsafe(Math.max(most + expectedBytes, 4 * length));
      for (let start = 0; start < length; start += STEP_BYTES) {
        bytes.copy(grown, start, start, Math.min(length, start + STEP_BYTES));
        yield;
      }
      bytes = grown;
    }
    length += bytes.write(text, length);
  }
  return bytes.subarray(0, length);
}

function* stepsOf(document: unknown): Generator<string> {
  let text = "";
  for (const piece of piecesOf(document)) {
    text += piece;
    if (text.length < STEP_CHARACTERS / 4) continue;
    yield text;
    text = "";
  }
  yield text;
}

function* piecesOf(value: unknown): Generator<string> {
  if (weigh(value, STEP_WEIGHT) <= STEP_WEIGHT) yield JSON.stringify(value);
  else if (typeof value === "string") {
    yield '"';
    // Half of a surrogate pair is written as an escape, which joins its other half when parsed.
    for (let start = 0; start < value.length; start += STEP_CHARACTERS) {
      yield JSON.stringify(value.slice(start, start + STEP_CHARACTERS)).slice(1, -1);
    }
    yield '"';
  } else if (Array.isArray(value)) {
    for (let start = 0, end = 0; start < value.length; start = end) {
      let room = STEP_WEIGHT;
      do room -= weigh(value[end++], room);
      while (room > 0 && end < value.length);
      if (room < 0 && end - start > 1) end--;
      yield start === 0 ? "[" : ",";
      if (end - start === 1) yield* piecesOf(value[start]);
      else yield JSON.stringify(value.slice(start, end)).slice(1, -1);
    }
    yield "]";
  } else {
    let separator = "{";
    for (const [key, field] of Object.entries(value as object)) {
      if (field === undefined) continue;
      yield `${separator}${JSON.stringify(key)}:`;
      yield* piecesOf(field);
      separator = ",";
    }
    yield "}";
  }
}

/** How many values it holds. It stops counting once past `limit`. */
function weigh(value: unknown, limit: number): number {
  if (typeof value === "string") return 1 + value.length / CHARACTERS_PER_VALUE;
  if (typeof value !== "object" || value === null) return 1;
  let weight = 1;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    weight += weigh(item, limit - weight);
    if (weight > limit) break;
  }
  return weight;
}
