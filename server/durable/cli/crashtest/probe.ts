import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Client, Room } from "@colyseus/core";
import { type Encoder, Reflection } from "@colyseus/schema";
import { classesOf, declaredFieldsOf, internalsOf } from "../../colyseusInternals.ts";
import { fileNameOf } from "../../files/layout.ts";
import { intercept } from "../../rooms/intercept.ts";
import type { OrdinaryRoom } from "../../rooms/ordinary/members.ts";
import { optionsOf } from "../../rooms/ordinary/options.ts";
import { differences, pictureOf } from "../../testing/picture.ts";
import { type HostNews, REFERENCE, type Reference, STEP } from "./messages.ts";

const STEP_FIELD = "_crashtestStep";

type TextPicture = Map<string, string>;
/** The step that it follows, and the paths that changed. `null` is for one that is gone. */
type Entry = { after: number; changes: [path: string, text: string | null][] };

/**
 * Numbers each state that a room passes through, and notes it in a file that a kill does not
 * touch. The number is saved as a server-only field, so a restored room says which state it should
 * be in, and it is sent to the clients, so they say which they were shown.
 */
class Diary {
  readonly #room: Room;
  readonly #path: string;
  #length = 0;
  #picture: TextPicture = new Map();
  step = 0;

  constructor(room: Room, folder: string) {
    this.#room = room;
    this.#path = join(folder, `${fileNameOf(room.roomId)}.jsonl`);
  }

  /** Returns the number of the room's state as it is now. */
  note(): number {
    const [before, now] = [this.#picture, this.#draw()];
    const changes: Entry["changes"] = [...now].filter(([path, text]) => before.get(path) !== text);
    for (const path of before.keys()) if (!now.has(path)) changes.push([path, null]);
    if (changes.length === 0) return this.step;
    // The line break comes first, so that a line cut short by a kill spoils no other.
    appendFileSync(this.#path, `\n${JSON.stringify({ after: this.step, changes })}`);
    this.#picture = now;
    this.step = ++this.#length;
    return this.step;
  }

  /** Carries on from the step that was restored. Returns the fields that are not as they were. */
  resume(): string[] {
    const lines = existsSync(this.#path) ? readFileSync(this.#path, "utf8").split("\n") : [""];
    this.#length = lines.length - 1;
    const entries: Entry[] = [];
    for (let step = this.step; step > 0; step = entries[0]?.after ?? 0) {
      entries.unshift(JSON.parse(lines[step] ?? ""));
    }
    for (const [path, text] of entries.flatMap(({ changes }) => changes)) {
      if (text === null) this.#picture.delete(path);
      else this.#picture.set(path, text);
    }
    return differences(this.#picture, this.#draw());
  }

  #draw(): TextPicture {
    return new Map(Array.from(pictureOf(this.#room), ([path, value]) => [path, String(value)]));
  }
}

/** The user's room, with a diary. */
export function probed(
  RoomClass: typeof Room,
  folder: string,
  tell: (news: HostNews) => void,
): new () => Room {
  const options = optionsOf(RoomClass) ?? {};
  Object.assign(options, { serverOnly: [...(options.serverOnly ?? []), STEP_FIELD] });
  return class extends RoomClass {
    constructor() {
      super();
      probe(this as unknown as OrdinaryRoom, folder, tell);
    }
  };
}

function probe(room: OrdinaryRoom, folder: string, tell: (news: HostNews) => void): void {
  let diary: Diary;
  let toldStep = 0;
  intercept(room, "onCreate", async (onCreate, options) => {
    await onCreate(options);
    diary = new Diary(room, folder);
    Object.defineProperty(room, STEP_FIELD, {
      get: () => diary.note(),
      set: (step) => {
        if (diary.step === 0) diary.step = step;
      },
    });
    room.onMessage(REFERENCE, (client) => {
      room.broadcastPatch();
      const { encoder } = internalsOf(room)._serializer;
      client.send(REFERENCE, encoder && referenceFor(encoder, client));
    });
  });
  intercept(room, "onRestore", async (onRestore, cause) => {
    await onRestore(cause);
    if (cause === "rollback") return;
    tell({ kind: "restored", roomId: room.roomId, step: diary.step, lost: diary.resume() });
  });
  intercept(room, "broadcastPatch", (broadcastPatch) => {
    const hasChanges = broadcastPatch();
    const step = hasChanges && room.clients.length > 0 ? diary.note() : toldStep;
    if (step !== toldStep) room.broadcast(STEP, step);
    toldStep = step;
    return hasChanges;
  });
  intercept(room, "onLeave", (onLeave, client, code) => {
    tell({ kind: "left", sessionId: client.sessionId });
    return onLeave(client, code);
  });
}

function referenceFor(encoder: Encoder, { view }: Client): Reference {
  const cursor = { offset: 0 };
  const shared = encoder.encodeAll(cursor);
  const fullState = view ? encoder.encodeAllView(view, cursor.offset, cursor) : shared;
  const isUnlike = (field: object) =>
    ["patchOnly", "fullStateOnly", "unreliable", "stream"].some((mode) => mode in field);
  const unlike = classesOf(encoder).flatMap(declaredFieldsOf).filter(isUnlike);
  return {
    handshake: Reflection.encode(encoder),
    fullState: fullState.slice(),
    unlike: unlike.map(({ name }) => name),
  };
}
