import { basename, dirname } from "node:path";
import type { ByteRange, Disk, FileState, SyncedFile } from "../files/disk.ts";
import { type FileStoreOptions, openFileStore } from "../files/openFileStore.ts";
import type { SaveStore } from "../store/store.ts";

/** The real file store on a disk in memory, for tests. It goes with the process. */
export function openMemoryStore({
  logger,
}: Pick<FileStoreOptions, "logger"> = {}): Promise<SaveStore> {
  return openFileStore("/saves", { disk: new MemoryDisk(), logger });
}

/** `bytes` may be longer than `size`. `ctimeMs` counts changes, which is all that it is used for. */
type Node = FileState & { bytes: Buffer; children?: Map<string, Node> };

const failure = (code: string, path: string) =>
  Object.assign(new Error(`${code}: ${path}`), { code });

class MemoryDisk implements Disk {
  #lastIno = 0;
  readonly #root = this.#newNode(new Map());

  async read(path: string, range?: ByteRange): Promise<Buffer> {
    const { bytes, size } = this.#get(path);
    return Buffer.from(bytes.subarray(0, size).subarray(range?.start, range?.end));
  }

  stateOf(path: string): FileState | undefined {
    const node = this.#find(path);
    return node && { ino: node.ino, size: node.size, ctimeMs: node.ctimeMs };
  }

  async list(folder: string): Promise<string[]> {
    return [...this.#childrenOf(folder).keys()];
  }

  async makeFolder(path: string): Promise<void> {
    if (this.#find(path)) throw failure("EEXIST", path);
    this.#put(path, this.#newNode(new Map()));
  }

  async open(path: string, mode: "new" | "existing"): Promise<SyncedFile> {
    if (mode === "new" && !this.#find(path)) this.#put(path, this.#newNode());
    const file = this.#get(path);
    const resize = (size: number) => {
      if (size > file.bytes.length) file.bytes = Buffer.concat([file.bytes], size * 2);
      else if (size < file.size) file.bytes.fill(0, size);
      file.size = size;
      file.ctimeMs++;
    };
    if (mode === "new") resize(0);
    return {
      async write(bytes, position) {
        resize(Math.max(file.size, position + bytes.length));
        return bytes.copy(file.bytes, position);
      },
      truncate: async (size) => resize(size),
      close: async () => {},
    };
  }

  async rename(from: string, to: string): Promise<void> {
    if (this.#find(to)?.children?.size) throw failure("ENOTEMPTY", to);
    this.#put(to, this.#get(from));
    await this.remove(from);
  }

  async remove(path: string): Promise<void> {
    this.#find(dirname(path))?.children?.delete(basename(path));
  }

  /** Nobody else has this disk. */
  async lock(path: string): Promise<() => Promise<void>> {
    if (!this.#find(path)) this.#put(path, this.#newNode());
    return async () => {};
  }

  async syncFile(path: string): Promise<void> {
    this.#get(path);
  }

  async syncFolder(path: string): Promise<void> {
    this.#get(path);
  }

  async space() {
    return { freeBytes: Number.MAX_SAFE_INTEGER, totalBytes: Number.MAX_SAFE_INTEGER };
  }

  #newNode(children?: Map<string, Node>): Node {
    return { ino: ++this.#lastIno, size: 0, ctimeMs: 0, bytes: Buffer.alloc(0), children };
  }

  #put(path: string, node: Node): void {
    this.#childrenOf(dirname(path)).set(basename(path), node);
  }

  #childrenOf(folder: string): Map<string, Node> {
    const { children } = this.#get(folder);
    if (!children) throw failure("ENOTDIR", folder);
    return children;
  }

  #get(path: string): Node {
    const node = this.#find(path);
    if (!node) throw failure("ENOENT", path);
    return node;
  }

  #find(path: string): Node | undefined {
    const parent = dirname(path);
    return parent === path ? this.#root : this.#find(parent)?.children?.get(basename(path));
  }
}
