// Everything in a saves folder is lines of this shape: {"checksum":"<CRC-32 of the rest>",<fields>}
import { setImmediate as nextTurn } from "node:timers/promises";
import { crc32 } from "node:zlib";

const OPENING = '{"checksum":"';
const FIELDS_START = `${OPENING}00000000",`.length;
const SPACE = 0x20;
export const NEWLINE = 0x0a;
/** Sealing a large document gives the event loop back after this much. */
const SLICE_BYTES = 1024 * 1024;

const openingFor = (checksum: number) => `${OPENING}${checksum.toString(16).padStart(8, "0")}",`;

export function sealText(fields: string): string {
  const closed = `${fields}}`;
  return `${openingFor(crc32(closed))}${closed}\n`;
}

/** The fields are `lead` and then `body`. `sizeFor` may ask for a longer line, padded with spaces. */
export async function sealBytes(lead: string, body: Buffer, sizeFor = (size: number) => size) {
  const bodyStart = FIELDS_START + Buffer.byteLength(lead);
  const bodyEnd = bodyStart + body.length;
  const line = Buffer.allocUnsafe(sizeFor(bodyEnd + "}\n".length));
  line.write(lead, FIELDS_START);
  let checksum = crc32(lead);
  for (let start = 0; start < body.length; start += SLICE_BYTES) {
    if (start > 0) await nextTurn();
    const slice = body.subarray(start, start + SLICE_BYTES);
    line.set(slice, bodyStart + start);
    checksum = crc32(slice, checksum);
  }
  line.write(openingFor(crc32("}", checksum)));
  line.fill(SPACE, bodyEnd).write("}", bodyEnd);
  line[line.length - 1] = NEWLINE;
  return line;
}

/** The fields of a sealed line, or `undefined` if a byte of it is wrong or missing. */
export function unseal(line: Buffer): Buffer | undefined {
  if (line.at(-1) !== NEWLINE) return undefined;
  let end = line.length - 1;
  while (line[end - 1] === SPACE) end--;
  const fields = line.subarray(FIELDS_START, end);
  const isWhole = line.toString("latin1", 0, FIELDS_START) === openingFor(crc32(fields));
  return isWhole ? fields.subarray(0, -1) : undefined;
}

/** `undefined` for what is not JSON, which only a line sealed by someone else can hold. */
export function parseOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
