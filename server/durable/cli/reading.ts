import { roomDocumentOf, roomSummary } from "../rooms/ordinary/document.ts";
import { readTree } from "../schema/tree.ts";
import { fromJson } from "../schema/values.ts";
import { AUTOSAVE, type RecordHeader } from "../store/records.ts";
import { checkpointChoice, findSave, readDocument, readSaves } from "./findSave.ts";
import type { StoreLocation } from "./location.ts";
import { outlineOf, plainTreeOf, printable } from "./outline.ts";
import type { Report } from "./program.ts";
import { backupReport, verifyReport } from "./storeReports.ts";
import { table, timeOf } from "./text.ts";

type ToolOptions = StoreLocation & { deleted?: boolean; all?: boolean };

const MAX_ITEMS_SHOWN = 20;

const tableOf = (head: string[], rows: unknown[][]) =>
  table(
    head,
    rows.map((row) => row.map((cell) => printable(String(cell ?? "-")))),
  );

export const list = (options: ToolOptions): Promise<Report> =>
  readSaves(options, async (saves) => {
    const json = (await saves.list(options)).map(({ newest, id, status, damage, deletedAt }) => {
      const { room = newest?.game, key, phase } = roomSummary.safeParse(newest?.summary).data ?? {};
      return { id, room, key, phase, status, damage, savedAt: newest?.savedAt ?? 0, deletedAt };
    });
    json.sort((one, other) => other.savedAt - one.savedAt);
    const head = ["ID", "ROOM", "KEY", "PHASE", "STATUS", "SAVED"];
    const rows = json.map((s) => [s.id, s.room, s.key, s.phase, s.status, timeOf(s.savedAt)]);
    return { json, text: rows.length > 0 ? tableOf(head, rows) : "There are no such saves." };
  });

export const show = (options: ToolOptions, id = "", checkpoint?: string): Promise<Report> =>
  readSaves(options, async (saves) => {
    const at = checkpoint === undefined ? undefined : checkpointChoice(checkpoint);
    const { header, document } = await readDocument(saves, id, at);
    const { savedAt, kind } = header;
    const tree = plainTreeOf(readableOf(id, header, document));
    const outline = outlineOf(tree, options.all ? Infinity : MAX_ITEMS_SHOWN);
    return {
      json: { id, savedAt, kind, save: tree },
      text: [`${id}, saved ${timeOf(savedAt)} (${printable(kind)})`, ...outline].join("\n"),
    };
  });

/** A seat's tokens and `auth` would let the reader pass for that player, so they are left out. */
function readableOf(id: string, header: RecordHeader, document: unknown): unknown {
  if (!roomSummary.safeParse(header.summary).success) return document;
  const {
    room,
    state: saved,
    seats,
    alarms,
    listing,
    timeMs,
  } = roomDocumentOf(id, header, document);
  const { state, serverOnly } = readTree(saved);
  const { $seats, ...ownFields } = serverOnly;
  return {
    room: { name: room.name, id: room.id, key: room.key, phase: room.phase },
    metadata: listing.metadata,
    seats: Object.keys(seats),
    alarms: Object.entries(alarms).map(([name, { dueMs, data }]) => ({
      name,
      remainingMs: Math.max(0, Math.round(dueMs - timeMs)),
      data: (fromJson(data) as unknown[])[0],
    })),
    state,
    serverOnly: ownFields,
  };
}

export const history = (options: ToolOptions, id = ""): Promise<Report> =>
  readSaves(options, async (saves) => {
    const json = (await findSave(saves, id, "none")).headers
      .filter(({ kind }) => kind !== AUTOSAVE)
      .map(({ sequence, kind, place, by, name, savedAt }) => {
        return { checkpoint: sequence, kind, place, by, name, savedAt };
      });
    const rows = json.map((c) => [
      c.checkpoint,
      c.kind,
      c.name ?? c.place,
      c.by,
      timeOf(c.savedAt),
    ]);
    return { json, text: tableOf(["CHECKPOINT", "KIND", "PLACE", "BY", "SAVED"], rows) };
  });

export const verify = (options: ToolOptions): Promise<Report> =>
  readSaves(options, async (saves) => verifyReport(await saves.verify()));

export const backup = (options: ToolOptions, folder = ""): Promise<Report> =>
  readSaves(options, async (saves) => backupReport(await saves.backup(folder), folder));
