import { SaveError } from "../errors.ts";
import type { SavedState, SavedType } from "./savedState.ts";
import { type Origin, readTree, type SavedTree, type StateTree } from "./tree.ts";
import { isPlainObject } from "./values.ts";

export type Migration = (state: StateTree, serverOnly: StateTree) => void;

/** How a game's saves reach its present schema. Added, removed and reordered fields need nothing. */
export type Evolution = {
  /** Old names and their new ones: `{ "Player.hp": "health", Hero: "Player" }`. */
  readonly renamed?: Readonly<Record<string, string>> | undefined;
  /** Each changes a saved tree in place, once. Only ever add to the end of this list. */
  readonly migrations?: readonly Migration[] | undefined;
  /** Plain fields of instances to leave out, such as `"Player.body"` or `"*.body"`. */
  readonly unsaved?: readonly string[] | undefined;
};

export type EvolvedTree = SavedTree & {
  readonly origins: ReadonlyMap<object, Origin>;
  /** The saved classes, by their present names. */
  readonly types: Readonly<Record<string, SavedType>>;
  readonly wasMigrated: boolean;
};

export function evolve(saved: SavedState, { renamed, migrations = [] }: Evolution): EvolvedTree {
  if (saved.version > migrations.length) {
    throw new SaveError(
      "newer-format",
      `The save has been through ${saved.version} migrations, and this version of the game has ${migrations.length}.`,
    );
  }
  const origins = new Map<object, Origin>();
  const tree = readTree(saved, origins);
  const names = new Names(renamed ?? {}, saved.types);
  names.renameWithin(tree);
  for (const migrate of migrations.slice(saved.version)) {
    migrate(tree.state, tree.serverOnly);
    // An old migration may write names that have changed since.
    names.renameWithin(tree);
  }
  return { ...tree, origins, types: names.types, wasMigrated: saved.version < migrations.length };
}

class Names {
  readonly types: Record<string, SavedType> = {};
  readonly #classes = new Map<string, string>();
  readonly #fields: { owner: string; from: string; to: string }[] = [];

  constructor(renamed: Readonly<Record<string, string>>, types: SavedState["types"]) {
    const renames = Object.entries(renamed);
    for (const [from, to] of renames) if (!from.includes(".")) this.#classes.set(from, to);
    for (const [name, to] of renames) {
      const [owner = "", from] = name.split(".");
      if (from) this.#fields.push({ owner: this.#classNow(owner), from, to });
    }
    for (const [name, { fields, parent }] of Object.entries(types)) {
      this.types[this.#classNow(name)] = {
        fields,
        ...(parent && { parent: this.#classNow(parent) }),
      };
    }
  }

  renameWithin(tree: SavedTree): void {
    if (this.#classes.size === 0 && this.#fields.length === 0) return;
    const nodes = new Set<unknown>([tree]);
    for (const node of nodes) {
      if (isPlainObject(node) && typeof node.$type === "string") this.#rename(node);
      const isCollection = node instanceof Map || node instanceof Set;
      for (const child of isCollection ? node.values() : Object.values(node as object)) {
        if (typeof child === "object" && child !== null) nodes.add(child);
      }
    }
  }

  #rename(instance: StateTree): void {
    instance.$type = this.#classNow(instance.$type);
    for (const { owner, from, to } of this.#fields) {
      // With both names there, the old one has been given to a new field.
      if (!(from in instance) || to in instance || !this.#isKindOf(instance.$type, owner)) continue;
      instance[to] = instance[from];
      delete instance[from];
    }
  }

  #classNow(name: string): string {
    let now = name;
    for (const [from, to] of this.#classes) if (now === from) now = to;
    return now;
  }

  #isKindOf(name: string | undefined, ancestor: string): boolean {
    if (name === undefined) return false;
    return (
      ancestor === "*" || name === ancestor || this.#isKindOf(this.types[name]?.parent, ancestor)
    );
  }
}
