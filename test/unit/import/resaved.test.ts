import { describe, expect, test } from "vitest";
import { readSaveFile } from "../../../server/import/readSaveFile.ts";
import { originalSave, playedGame, read, readSolo, strictJson } from "./fixtures.ts";
import { libgdx } from "./libgdxWriter.ts";

const upper = (text) => text.toUpperCase();
const lower = (text) => text.toLowerCase();
const KEYS = /^\s*"?[^:\n]+(?=: )/gm;
// A seed, a name or the text of an action's outcome is free text, in which case and dashes matter.
const VALUES = /^(?!\s*"(?:seed|name|a\d+)")(\s*[^:\n]+: |\s*(?="))(.*)$/gm;
const inValues = (change) => (text) => text.replace(VALUES, (_, key, value) => key + change(value));

const FORMS = {
  "a byte order mark": (text) => `\uFEFF${text}`,
  "UTF-16, as PowerShell redirects": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "blank lines and trailing spaces": (text) => `\n${text.replaceAll("\n", " \t\n\n")}\n\n`,
  "keys in upper case": (text) => text.replace(KEYS, upper),
  "keys in lower case": (text) => text.replace(KEYS, lower),
  "values in upper case": inValues(upper),
  "values in lower case": inValues(lower),
  "en dashes": inValues((value) => value.replaceAll("-", "–")),
  "minus signs": inValues((value) => value.replaceAll("-", "−")),
  "numbers and booleans in quotes": (text) =>
    text.replace(/(?<=: |^\s+)(-?[\d.]+|true|false)(?=,?$)/gm, '"$1"'),
};

describe.each([
  ["an export", JSON.stringify(playedGame(7, 250).file, null, 2)],
  ["an original save", libgdx(originalSave())],
  ["an original save in strict JSON", strictJson(originalSave())],
])("%s imports like the clean one with", (_kind, clean) => {
  const expected = readSolo(clean);
  test.each(Object.keys(FORMS))("%s", (form) => {
    const resaved = FORMS[form](clean);
    expect(resaved).not.toBe(clean);
    expect(readSolo(resaved)).toEqual(expected);
  });
});

describe("a file is refused with its cause", () => {
  test.each([
    ["", /empty/],
    ["\uFEFF \r\n", /empty/],
    ['{"health": 5, "items": [', /cut off/],
    ["<html></html>", /not a save .*starts with/],
    ["\0\0\0\0", /not UTF-8 text/],
    ["[{class: java.lang.String, value: a}]", /not a save .*a list/],
    ["{}", /not a save .*no character/],
    ["{health: 70, items: [item:rope], mana: 4}", /not a save .*"mana"/],
    ['{"name": "my-app", "version": "1.0.0"}', /not a save .*"name", "version"/],
    ["{health: 5, gold: 1, GOLD: 2}", /"gold" and "GOLD" mean the same/],
    ["{health: 5, completedQuestsByKind: {jump: 1, jumpquest: 2}}", /"jump" and "jumpquest"/],
    ['{health: 5,\ngold: "1,234"}', /gold \("1,234", line 2\) can be read in more than one way/],
    ['{"health": 5 "gold": 7}', /comma is missing in health/],
  ])("%j", (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });
});

test("a file in a Windows code page keeps its bosses, and has a note about its text", () => {
  const text = `{health: 5, killedEnemyIds: ["Level 3 \x97 Zeus\x92s Palace:26,4"]}`;
  const { document, notes } = readSaveFile(Buffer.from(text, "latin1"));
  expect(document.world.killedEnemyIds).toEqual(["level3:boss"]);
  expect(notes).toEqual([expect.stringMatching(/not UTF-8/)]);
});

test.each([
  ["values", { shopItemSlots: Array(200_001).fill(1) }],
  ["objects", { perks: Array(30_001).fill({}) }],
])("a file with more %s than any game has is refused", (_what, flood) => {
  expect(() => read(JSON.stringify({ health: 5, ...flood }))).toThrow(
    /limit is 200000 values, 30000/,
  );
});

test("a flood of bad values gives a short list of notes", () => {
  const { notes } = read(libgdx({ health: 5, shopItemSlots: Array(5000).fill("x") }));
  expect(notes).toHaveLength(201);
  expect(notes.at(-1)).toBe("and 4800 more");
});
