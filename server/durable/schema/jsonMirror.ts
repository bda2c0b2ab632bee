import { setImmediate as nextTurn } from "node:timers/promises";
import { copyJson } from "../store/diff.ts";
import { applyEdits, type Edit } from "../store/edits.ts";
import { serializeInSteps } from "./serializeInSteps.ts";

const SLICE_MS = 1;
const ROOM_TO_GROW = 1.1;

type Task = Generator<void, void>;

/** A copy of a JSON document that follows its edits, and is serialised without holding a tick up. */
export class JsonMirror {
  #document: unknown;
  #lastBytes = 0;
  /** A snapshot that is under way, and all that was asked for after it. */
  readonly #tasks: Task[] = [];

  /** The document becomes the mirror's own. */
  constructor(document: unknown) {
    this.#document = document;
  }

  apply(edits: readonly Edit[]): void {
    if (edits.length === 0) return;
    const copies = edits.map((edit): Edit => {
      if (edit.length === 1) return edit;
      if (edit.length === 2) return [edit[0], copyJson(edit[1], [])];
      return [edit[0], edit[1], edit[2], copyJson(edit[3], []) as unknown[]];
    });
    if (this.#tasks.length > 0) this.#tasks.push(this.#applying(copies));
    else this.#document = applyEdits(this.#document, copies);
  }

  /** The document as of this call, in UTF-8. A small one comes at once. */
  snapshot(): Buffer | Promise<Buffer> {
    let result: Buffer | undefined;
    let deliver: ((bytes: Buffer) => void) | undefined;
    const isIdle = this.#tasks.length === 0;
    this.#tasks.push(
      this.#serializing((bytes) => {
        result = bytes;
        deliver?.(bytes);
      }),
    );
    if (isIdle) void this.#work();
    return (
      result ??
      new Promise((resolve) => {
        deliver = resolve;
      })
    );
  }

  async #work(): Promise<void> {
    let sliceEnd = performance.now() + SLICE_MS;
    for (let task = this.#tasks[0]; task; task = this.#tasks[0]) {
      if (performance.now() > sliceEnd) {
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
      if (task.next().done) this.#tasks.shift();
    }
  }

  *#serializing(deliver: (bytes: Buffer) => void): Task {
    const bytes = yield* serializeInSteps(
      this.#document,
      Math.ceil(this.#lastBytes * ROOM_TO_GROW),
    );
    this.#lastBytes = bytes.length;
    deliver(bytes);
  }

  *#applying(edits: Edit[]): Task {
    yield;
    this.#document = applyEdits(this.#document, edits);
  }
}
