/**
 * What to give `new Worker` for the module `name` beside `importer`. Run from source, a thread
 * does not inherit the TypeScript loader and has to load it first.
 */
export function threadEntry(name: string, importer: string): URL {
  if (importer.endsWith(".js")) return new URL(`${name}.js`, importer);
  const loader = JSON.stringify(import.meta.resolve("tsx/esm/api"));
  const thread = JSON.stringify(new URL(`${name}.ts`, importer));
  const code = `(await import(${loader})).register(); await import(${thread});`;
  return new URL(`data:text/javascript,${encodeURIComponent(code)}`);
}
