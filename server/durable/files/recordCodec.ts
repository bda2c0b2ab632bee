import { crc32 } from "node:zlib";
import { z } from "zod";
import type { SaveRecord } from "../store/store.ts";

// A sealed line is one JSON object: {"checksum":"<CRC-32 of the rest>",<fields>}
const OPENING = '{"checksum":"';
const FIELDS_START = `${OPENING}00000000",`.length;
const HEADER_KEY = '"header":';
// JSON.stringify writes no raw tab, so this finds the header's end without parsing the document.
const DOCUMENT_KEY = ',\t"document":';
const VALUE_KEY = '"value":';
const SPACE = 0x20;
export const NEWLINE = 0x0a;

const headerSchema = z.looseObject({
  sequence: z.int(),
  format: z.int(),
  savedAt: z.number(),
  kind: z.string(),
  place: z.string().optional(),
  by: z.string().optional(),
  replaces: z.int().optional(),
  summary: z.unknown(),
});

function openingFor(fields: Buffer): string {
  return `${OPENING}${crc32(fields).toString(16).padStart(8, "0")}",`;
}

function seal(lead: string, json: string, sizeFor = (size: number) => size): Buffer {
  const jsonStart = FIELDS_START + Buffer.byteLength(lead);
  const end = jsonStart + Buffer.byteLength(json) + 1;
  const line = Buffer.allocUnsafe(sizeFor(end + 1));
  line.write(lead, FIELDS_START);
  line.write(json, jsonStart);
  line.write("}", end - 1);
  line.write(openingFor(line.subarray(FIELDS_START, end)));
  line.fill(SPACE, end);
  line[line.length - 1] = NEWLINE;
  return line;
}

/** The fields of a sealed line, or nothing if a byte of it is wrong or missing. */
function unseal(line: Buffer): Buffer | undefined {
  if (line.at(-1) !== NEWLINE) return undefined;
  let end = line.length - 1;
  while (line[end - 1] === SPACE) end--;
  const fields = line.subarray(FIELDS_START, end);
  const isWhole = line.toString("latin1", 0, FIELDS_START) === openingFor(fields);
  return isWhole ? fields.subarray(0, -1) : undefined;
}

/** `sizeFor` may ask for a longer line, which is padded with spaces. */
export function encodeRecord({ header, json }: SaveRecord, sizeFor?: (size: number) => number) {
  return seal(`${HEADER_KEY}${JSON.stringify(header)}${DOCUMENT_KEY}`, json, sizeFor);
}

export function decodeRecord(line: Buffer): SaveRecord | undefined {
  const fields = unseal(line);
  const headerEnd = fields?.indexOf(DOCUMENT_KEY) ?? -1;
  if (!fields || headerEnd < 0) return undefined;
  const header = headerSchema.safeParse(parse(fields.subarray(HEADER_KEY.length, headerEnd)));
  if (!header.success) return undefined;
  return {
    header: header.data,
    // Most records that are read are only listed.
    get json() {
      return fields.toString("utf8", headerEnd + DOCUMENT_KEY.length);
    },
  };
}

export function encodeValue(value: unknown): Buffer {
  return seal(VALUE_KEY, JSON.stringify(value));
}

/** `undefined` if the line is damaged. */
export function decodeValue(line: Buffer): unknown {
  const fields = unseal(line);
  return fields && parse(fields.subarray(VALUE_KEY.length));
}

function parse(json: Buffer): unknown {
  try {
    return JSON.parse(json.toString());
  } catch {
    return undefined;
  }
}
