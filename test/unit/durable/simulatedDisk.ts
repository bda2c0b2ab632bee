// A disk that keeps only what it was told to keep. At a power cut:
// - bytes that were not synced survive sector by sector, to any length, perhaps with a bit flipped;
// - each creation, rename and removal survives or not, unless one of its folders was synced since.
// A rename is atomic, changes to one name keep their order, and a write harms no byte beside it.
import { basename, dirname } from "node:path";
import type { Disk } from "../../../server/durable/storage.ts";
import { diskError } from "../../support/records.ts";

/** A whole number from 0 to one below `limit`. */
export type Roll = (limit: number) => number;
export type Sync = `${"write" | "syncFile" | "syncFolder"} ${"in the journal" | "of a record"}`;

type File = { cached: Buffer; stored: Buffer };
type Folder = { cached: Map<string, Node>; stored: Map<string, Node> };
type Node = File | Folder;
type Link = { folder: Folder; name: string; node?: Node };

const SECTOR_BYTES = 64;
const NOTHING = Buffer.alloc(0);

const isFolder = (node: Node): node is Folder => node.cached instanceof Map;
const newFolder = (): Folder => ({ cached: new Map(), stored: new Map() });
const resized = (bytes: Buffer, size: number) => Buffer.concat([bytes], size);

/** A number for each object, to stand for a file's inode and for the time of its contents. */
const numbers = new WeakMap<object, number>();
let lastNumber = 0;
const numberOf = (thing: object) =>
  numbers.get(thing) ?? numbers.set(thing, ++lastNumber).get(thing);

function setName(names: Map<string, Node>, { name, node }: Link) {
  if (node) names.set(name, node);
  else names.delete(name);
}

export class SimulatedDisk implements Disk {
  /** Runs before each step that changes something. It may wait, or throw to fail the step. */
  onStep: (step: string, path?: string) => void | Promise<void> = () => {};
  /** The sync to leave out, for showing that a checker notices. */
  without: Sync | undefined;

  readonly #roll: Roll;
  readonly #root: Folder;
  /** The changes of names that are not yet synced, oldest first. Each is all or nothing. */
  #unsynced: Link[][] = [];

  constructor(roll: Roll, root = newFolder()) {
    this.#roll = roll;
    this.#root = root;
  }

  /** One of the disks that the machine could wake up to if the power went now. */
  afterPowerCut(): SimulatedDisk {
    const survivors = this.#withEarlierChanges(() => this.#roll(2) === 0).flat();
    const wake = (node: Node): Node => {
      if (!isFolder(node)) {
        const bytes = this.#tear(node);
        return { cached: bytes, stored: bytes };
      }
      const names = new Map(node.stored);
      for (const link of survivors) if (link.folder === node) setName(names, link);
      for (const [name, child] of names) names.set(name, wake(child));
      return { cached: names, stored: new Map(names) };
    };
    const disk = new SimulatedDisk(this.#roll, wake(this.#root) as Folder);
    disk.without = this.without;
    return disk;
  }

  read = async (path: string) => (this.#get(path) as File).cached;
  list = async (path: string) => [...(this.#get(path) as Folder).cached.keys()];
  space = async () => ({ freeBytes: 1e12, totalBytes: 1e12 });

  stateOf(path: string) {
    const node = this.#find(path);
    return (
      node && { ino: numberOf(node), size: node.cached.length, ctimeMs: numberOf(node.cached) }
    );
  }

  async lock(path: string) {
    if (!this.#find(path)) await this.open(path, "new");
    return async () => {};
  }

  async makeFolder(path: string) {
    await this.onStep("makeFolder");
    if (this.#find(path)) throw diskError("EEXIST");
    this.#change(this.#link(path, newFolder()));
  }

  async open(path: string, mode: "new" | "existing") {
    await this.onStep("open");
    if (mode === "new" && !this.#find(path)) {
      this.#change(this.#link(path, { cached: NOTHING, stored: NOTHING }));
    }
    const file = this.#get(path) as File;
    if (mode === "new") file.cached = NOTHING;
    return {
      write: (bytes: Buffer, position: number) => this.#write(path, file, bytes, position),
      truncate: async (size: number) => {
        await this.onStep("truncate");
        file.cached = resized(file.cached, size);
      },
      close: async () => {},
    };
  }

  async syncFile(path: string) {
    await this.onStep("syncFile");
    const file = this.#get(path) as File;
    if (!this.#omits("syncFile", path)) file.stored = file.cached;
  }

  async syncFolder(path: string) {
    await this.onStep("syncFolder");
    const folder = this.#get(path);
    if (this.#omits("syncFolder", path)) return;
    const synced = this.#withEarlierChanges((links) => links.some((it) => it.folder === folder));
    for (const link of synced.flat()) setName(link.folder.stored, link);
    this.#unsynced = this.#unsynced.filter((links) => !synced.includes(links));
  }

  async rename(from: string, to: string) {
    await this.onStep("rename", to);
    this.#change(this.#link(from), this.#link(to, this.#get(from)));
  }

  async remove(path: string) {
    await this.onStep("remove", path);
    const node = this.#find(path);
    if (!node) return;
    if (isFolder(node))
      for (const name of await this.list(path)) await this.remove(`${path}/${name}`);
    this.#change(this.#link(path));
  }

  async #write(path: string, file: File, bytes: Buffer, position: number) {
    await this.onStep("write");
    const count = this.#roll(8) === 0 ? 1 + this.#roll(bytes.length) : bytes.length;
    const writtenInto = (old: Buffer) => {
      const changed = resized(old, Math.max(file.cached.length, position + count));
      bytes.copy(changed, position, 0, count);
      return changed;
    };
    file.cached = writtenInto(file.cached);
    await this.onStep("sync of a write");
    if (!this.#omits("write", path)) file.stored = writtenInto(file.stored);
    return count;
  }

  #omits(call: string, path: string): boolean {
    return (
      this.without === `${call} ${path.includes("/journal") ? "in the journal" : "of a record"}`
    );
  }

  #tear({ cached, stored }: File): Buffer {
    if (cached.equals(stored)) return stored;
    const fate = this.#roll(4);
    if (fate < 2) return fate === 0 ? stored : cached;
    const [shorter, longer] = [cached.length, stored.length].sort((a, b) => a - b);
    const size = this.#roll(2) === 0 ? longer : shorter + this.#roll(longer - shorter + 1);
    const torn = resized(stored, size);
    for (let start = 0; start < Math.min(size, cached.length); start += SECTOR_BYTES) {
      if (fate === 3 || this.#roll(2) === 0) cached.copy(torn, start, start, start + SECTOR_BYTES);
    }
    const [at, bit] = [this.#roll(size + 1), this.#roll(8)];
    if (fate === 3 && at < size && torn[at] !== stored[at]) torn[at] ^= 1 << bit;
    return torn;
  }

  /** The unsynced changes that `isChosen` picks, and those to the same names before them. */
  #withEarlierChanges(isChosen: (links: Link[]) => boolean): Link[][] {
    const chosen: Link[][] = [];
    for (const links of this.#unsynced.toReversed()) {
      const isNeeded = chosen
        .flat()
        .some((later) => links.some((it) => it.folder === later.folder && it.name === later.name));
      if (isNeeded || isChosen(links)) chosen.unshift(links);
    }
    return chosen;
  }

  #change(...links: Link[]) {
    for (const link of links) setName(link.folder.cached, link);
    this.#unsynced.push(links);
  }

  #link(path: string, node?: Node): Link {
    return { folder: this.#get(dirname(path)) as Folder, name: basename(path), node };
  }

  #find(path: string): Node | undefined {
    let node: Node | undefined = this.#root;
    for (const name of path.split(/[\\/]/).slice(1)) {
      if (name) node = (node as Folder | undefined)?.cached.get(name);
    }
    return node;
  }

  #get(path: string): Node {
    const node = this.#find(path);
    if (!node) throw diskError("ENOENT");
    return node;
  }
}
