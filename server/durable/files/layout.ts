import { join } from "node:path";
import type { Logger } from "../logger.ts";
import type { Disk } from "./disk.ts";

export const AUTOSAVE_FILES = ["autosave-a.json", "autosave-b.json"] as const;
export const CHECKPOINTS_FILE = "checkpoints.jsonl";
export const RECORD_FILES = [CHECKPOINTS_FILE, ...AUTOSAVE_FILES];
export const ATTACHMENT_FILE = "attachment.json";
export const DELETED_AT_FILE = "deleted-at.json";
export const ENTRY_SUFFIX = ".json";

/** The parts of a saves folder. */
export function layoutOf(root: string) {
  return {
    root,
    lock: join(root, "lock"),
    /** Says that the folder is ours. It is locked too, because hosts are told to delete lock files. */
    mark: join(root, ".ascent-saves"),
    journal: join(root, "journal"),
    present: join(root, "games"),
    deleted: join(root, "deleted"),
    entries: join(root, "entries"),
    /** Saves being created or destroyed. What a crash left there goes at the next start. */
    scratch: join(root, "scratch"),
  };
}

export type Layout = ReturnType<typeof layoutOf>;

export function foldersOf({ present, deleted, entries, journal, scratch }: Layout): string[] {
  return [present, deleted, entries, journal, scratch];
}

/** The two places where a save can be. */
export function placesOf(layout: Layout, id: string): [present: string, deleted: string] {
  const name = fileNameOf(id);
  return [join(layout.present, name), join(layout.deleted, name)];
}

/** What every part of a file store works with. */
export type FolderContext = { disk: Disk; layout: Layout; logger: Logger };

/** Every byte but a-z, 0-9 and "-" is escaped: no separators, no dots, and no two cases. */
export function fileNameOf(id: string): string {
  const escaped = id.replace(/[^a-z0-9-]+/g, (run) =>
    Buffer.from(run).toString("hex").replace(/../g, "%$&"),
  );
  return escaped || "%";
}

/** The ids behind a folder's names. Files that someone else left there are not ours. */
export function idsOf(names: readonly string[], suffix = ""): string[] {
  return names
    .filter((name) => name.endsWith(suffix))
    .map((name) => name.slice(0, name.length - suffix.length))
    .filter((name) => /^([a-z0-9-]|%[2-7][0-9a-f])+$/.test(name))
    .map(decodeURIComponent)
    .sort();
}
