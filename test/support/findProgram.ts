import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of a program on PATH or in `otherFolders`, or an error that says how to install it. */
export function findProgram(name: string, debianPackage: string, otherFolders = ["/usr/sbin"]) {
  const path = [...(process.env.PATH ?? "").split(delimiter), ...otherFolders]
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (path) return path;
  throw new Error(`${name} is missing. Install it with: sudo apt-get install ${debianPackage}`);
}
