// Writes values as libGDX pretty-prints them in its "minimal" style, following its quoting rules.

const escaped = (text) =>
  text.replace(/[\\\r\n\t]/g, (c) => `\\${{ "\r": "r", "\n": "n", "\t": "t" }[c] ?? c}`);
const quoted = (text) => `"${escaped(text).replaceAll('"', '\\"')}"`;
const hasComment = (text) => text.includes("//") || text.includes("/*");

const keyOf = (key) =>
  /^[^",}/ :][^:]*$/.test(key) && !hasComment(key) ? escaped(key) : quoted(key);

function scalarOf(value) {
  if (typeof value !== "string") return String(value);
  const mayBeBare =
    /^[^"{[,:/ ][^}\],]*$/.test(value) && !value.endsWith(" ") && !hasComment(value);
  const isKeyword = ["true", "false", "null"].includes(value);
  return mayBeBare && !isKeyword && !/^[}\]]/.test(value) ? escaped(value) : quoted(value);
}

const isScalar = (value) => value === null || typeof value !== "object";

/** A Map is written as a Java map is, with its class. A bigint stands for a long. */
export function libgdx(value, { oneLine = false } = {}, indent = "") {
  if (isScalar(value)) return scalarOf(value);
  if (value instanceof Map) {
    return libgdx(
      { class: "java.util.HashMap", ...Object.fromEntries(value) },
      { oneLine },
      indent,
    );
  }
  const write = (child) => libgdx(child, { oneLine }, `${indent}\t`);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const members = Array.isArray(value)
    ? value.map(write)
    : Object.entries(value).map(
        ([key, child]) => `${keyOf(key)}:${oneLine ? "" : " "}${write(child)}`,
      );
  if (oneLine || members.length === 0) return open + members.join(",") + close;
  if (Array.isArray(value) && value.every((each) => typeof each === "number")) {
    return `[ ${members.join(", ")} ]`;
  }
  return [open, ...members.map((member) => indent + member), indent.slice(1) + close].join("\n");
}
