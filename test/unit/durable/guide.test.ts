import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const ROOT = new URL("../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

test("the library's guide shows every file of the example exactly as it is", () => {
  const blocks = read("docs/library.md").matchAll(/^```ts\n\/\/ (\S+)\n(.*?)^```$/gms);
  const paths = readdirSync(new URL("examples/pond", ROOT)).map((name) => `examples/pond/${name}`);
  expect(new Map([...blocks].map(([, path, code]) => [path, code]))).toEqual(
    new Map(paths.map((path) => [path, read(path)])),
  );
});
