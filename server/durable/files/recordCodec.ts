import { z } from "zod";
import type { SaveRecord } from "../store/records.ts";
import { parseOrUndefined, sealBytes, sealText, unseal } from "./sealedLine.ts";

const HEADER_KEY = '"header":';
// JSON.stringify writes no raw tab, so this finds the header's end without parsing the document.
const DOCUMENT_KEY = ',\t"document":';
const VALUE_KEY = '"value":';

const headerSchema = z.looseObject({
  sequence: z.int(),
  format: z.int(),
  savedAt: z.number(),
  kind: z.string(),
  summary: z.unknown(),
});

/** `sizeFor` may ask for a longer line, which is padded with spaces. */
export function encodeRecord({ header, document }: SaveRecord, sizeFor?: (size: number) => number) {
  return sealBytes(`${HEADER_KEY}${JSON.stringify(header)}${DOCUMENT_KEY}`, document, sizeFor);
}

export function decodeRecord(line: Buffer): SaveRecord | undefined {
  const fields = unseal(line);
  const headerEnd = fields?.indexOf(DOCUMENT_KEY) ?? -1;
  if (!fields || headerEnd < 0) return undefined;
  const headerJson = fields.toString("utf8", HEADER_KEY.length, headerEnd);
  const header = headerSchema.safeParse(parseOrUndefined(headerJson));
  if (!header.success) return undefined;
  return { header: header.data, document: fields.subarray(headerEnd + DOCUMENT_KEY.length) };
}

export function encodeValue(json: string): Buffer {
  return Buffer.from(sealText(VALUE_KEY + json));
}

/** The value's JSON, or `undefined` if the line is damaged. */
export function decodeValue(line: Buffer): string | undefined {
  return unseal(line)?.toString("utf8", VALUE_KEY.length);
}
