import { crc32 } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decodeRecord,
  decodeValue,
  encodeRecord,
  encodeValue,
} from "../../../server/durable/files/recordCodec.ts";
import { record } from "../../support/records.ts";

const settings = { seed: 1, numRuns: 300 };

test("any record is one line of plain JSON, and reads back as it was", () => {
  const text = fc.string({ unit: "binary" });
  const property = fc.asyncProperty(text, fc.json(), fc.nat(40), async (place, json, padding) => {
    const summary = JSON.parse(JSON.stringify(JSON.parse(json)));
    const written = record(1, "door", { place, summary }, place);
    const line = await encodeRecord(written, (size) => size + padding);
    expect(line.indexOf("\n")).toBe(line.length - 1);
    expect(decodeRecord(line)).toEqual(written);
    expect(JSON.parse(String(line)).document).toEqual(JSON.parse(String(written.document)));
  });
  return fc.assert(property, settings);
});

test.each([
  ["record", await encodeRecord(record(1), (size) => size + 8), decodeRecord],
  ["value", encodeValue('{"owner":"ann"}'), decodeValue],
])("a %s with any one bit flipped, or cut anywhere, is refused", (_, line, decode) => {
  const flipped = Array.from({ length: line.length * 8 }, (_, bit) =>
    Buffer.from(line).fill(line[bit >> 3] ^ (1 << (bit % 8)), bit >> 3, (bit >> 3) + 1),
  );
  const cut = Array.from(line.keys(), (length) => line.subarray(0, length));
  expect(decode(line)).toBeDefined();
  expect([...flipped, ...cut].filter((bytes) => decode(bytes) !== undefined)).toEqual([]);
});

test("junk is refused without a throw, also under a checksum that is right", () => {
  const sealed = (fields) =>
    `{"checksum":"${crc32(fields).toString(16).padStart(8, "0")}",${fields}\n`;
  const property = fc.property(fc.oneof(fc.string(), fc.json()), (junk) => {
    const lines = [`${junk}\n`, sealed(junk), sealed(`"header":${junk},\t"document":{}}`)];
    for (const line of lines) expect(decodeRecord(Buffer.from(line))).toBeUndefined();
    expect(decodeValue(Buffer.from(lines[0]))).toBeUndefined();
  });
  fc.assert(property, settings);
});
