import { Protocol } from "@colyseus/core";
import { type Encoder, encode, OPERATION, type StateView } from "@colyseus/schema";
import {
  DEFAULT_VIEW_TAG,
  entriesOf,
  type Field,
  idOf,
  isStructure,
  itemsOf,
  kindOf,
  nextWireIndexOf,
  rootOf,
  type SchemaClass,
  type Structure,
  SWITCH_TO_STRUCTURE,
  settleFilters,
  stateOf,
  streamQueuesOf,
  treeOf,
  type ViewInternals,
  viewInternalsOf,
  wireIndexOf,
} from "../colyseusInternals.ts";
import { Catalog } from "./catalog.ts";
import { lostRoot } from "./sights.ts";

/** A client searches its array for each item that is sent by identity, so long ones go by place. */
const MAX_ITEMS_BY_IDENTITY = 5000;
/** A stream that has lost more entries than this is cleared, and not told of each. */
const MAX_STREAM_DELETES = 10_000;

/**
 * The frames that bring a client from any earlier state to this one. They take the place of
 * Colyseus's full state, after which such a client would keep the values of fields that have been
 * emptied or hidden, and would hear `onAdd` again for every item that has moved in an array.
 * No change may be waiting for a patch, because it would reach this client twice.
 */
export function catchUp(encoder: Encoder, view: StateView | undefined): Uint8Array[] {
  settleFilters(encoder);
  if (view) viewInternalsOf(view).changes.clear();
  let orders = new Map<Structure, Structure[]>();
  const state = frame(encoder, Protocol.ROOM_STATE, (writer) => {
    orders = new FullState(writer, view).write();
  });
  if (orders.size === 0) return [state];
  // The client has kept the items that it had, and put the others at the end.
  const order = frame(encoder, Protocol.ROOM_STATE_PATCH, (writer) => {
    for (const [array, items] of orders) {
      writer.switchTo(array);
      for (const [index, item] of items.entries()) writer.raw(OPERATION.REPLACE, index, idOf(item));
    }
  });
  return [state, order];
}

function frame(encoder: Encoder, code: number, write: (writer: Writer) => void): Uint8Array {
  // Writes past the end are only counted, which gives the size for a second try.
  for (let size = encoder.sharedBuffer.length; ; ) {
    const writer = new Writer(encoder, size);
    writer.raw(code);
    write(writer);
    if (writer.offset <= size) return writer.bytes.subarray(0, writer.offset);
    size = writer.offset;
  }
}

class Writer {
  readonly encoder: Encoder;
  readonly bytes: Uint8Array;
  offset = 0;

  constructor(encoder: Encoder, size: number) {
    this.encoder = encoder;
    this.bytes = new Uint8Array(size);
  }

  raw(byte: number, ...numbers: (number | undefined)[]): void {
    this.bytes[this.offset++] = byte;
    for (const number of numbers) encode.number(this.bytes, number as number, this);
  }

  switchTo(structure: Structure): void {
    this.raw(SWITCH_TO_STRUCTURE, idOf(structure));
  }

  /** An operation on a field or an entry, with its value, as Colyseus writes it. */
  operation(structure: Structure, index: number, operation: OPERATION): void {
    const tree = treeOf(structure);
    tree.encDescriptor.encoder(this.encoder, this.bytes, tree, index, operation, this, true, false);
  }
}

class FullState {
  readonly #writer: Writer;
  readonly #catalog: Catalog;
  readonly #view: ViewInternals | undefined;
  /** A client that was given the state's class holds that class's defaults in hidden fields. */
  readonly #keepsRootDefaults: boolean;
  /** Each structure that the client has been told of, with the class of its items if it has any. */
  readonly #reached = new Map<Structure, SchemaClass | undefined>();
  /** The entries of streams that go to everybody. */
  readonly #broadcast = new Set<Structure>();
  readonly #orders = new Map<Structure, Structure[]>();

  constructor(writer: Writer, view: StateView | undefined) {
    this.#writer = writer;
    this.#catalog = Catalog.of(writer.encoder);
    this.#view = view && viewInternalsOf(view);
    this.#keepsRootDefaults = !view || !lostRoot.has(view);
  }

  /** Returns the arrays that were sent by identity, with their items in order. */
  write(): Map<Structure, Structure[]> {
    this.#reach(stateOf(this.#writer.encoder));
    for (const [structure, itemClass] of this.#reached) {
      const kind = kindOf(structure);
      this.#writer.switchTo(structure);
      if (kind === "schema") this.#fields(structure);
      else if (kind === "array") this.#items(structure, itemClass);
      else this.#entries(structure);
    }
    return this.#orders;
  }

  #reach(value: unknown, itemClass?: SchemaClass): void {
    if (isStructure(value) && !this.#reached.has(value)) this.#reached.set(value, itemClass);
  }

  #sees(value: unknown): boolean {
    if (!isStructure(value) || this.#broadcast.has(value)) return true;
    const tree = treeOf(value);
    return !tree.isFiltered || this.#view?.isChangeTreeVisible(tree) === true;
  }

  #seesField(instance: Structure, { tag }: Field): boolean {
    if (tag === undefined) return this.#sees(instance);
    const tree = treeOf(instance);
    if (!this.#view?.isChangeTreeVisible(tree)) return false;
    return tag === DEFAULT_VIEW_TAG || this.#view.hasTagOnTree(tree, tag);
  }

  #fields(instance: Structure): void {
    const writer = this.#writer;
    const keepsHidden = this.#keepsRootDefaults && idOf(instance) === 0;
    for (const field of this.#catalog.entries.get(instance.constructor)?.fields.values() ?? []) {
      if (field.patchOnly) continue;
      const isSeen = this.#seesField(instance, field);
      const value = isSeen ? Reflect.get(instance, field.name) : undefined;
      if (value === undefined || value === null) {
        if (isSeen || !keepsHidden) writer.operation(instance, field.index, OPERATION.DELETE);
      } else if (typeof field.type === "function") {
        // A bare ADD would not release the instance that was there. The switch is for field 21,
        // whose byte would pass for a class's id if it came straight after a reference.
        writer.switchTo(instance);
        writer.operation(instance, field.index, OPERATION.DELETE_AND_ADD);
        this.#reach(value);
      } else {
        writer.operation(instance, field.index, OPERATION.ADD);
        if (isStructure(value)) this.#reach(value, Object.values(field.type)[0] as SchemaClass);
      }
    }
  }

  #items(array: Structure, itemClass: SchemaClass | undefined): void {
    const writer = this.#writer;
    const all = this.#sees(array) ? itemsOf(array) : [];
    if (typeof itemClass !== "function") {
      for (const [index, item] of all.entries()) {
        if (item !== undefined) writer.operation(array, index, OPERATION.DELETE_AND_ADD);
      }
      return;
    }
    const seen = all.filter((item) => item && this.#sees(item)) as Structure[];
    const isByIdentity = seen.length <= MAX_ITEMS_BY_IDENTITY && new Set(seen).size === seen.length;
    if (isByIdentity && seen.length > 1) this.#orders.set(array, seen);
    for (const [index, item] of seen.entries()) {
      if (isByIdentity) writer.raw(OPERATION.ADD_BY_REFID, idOf(item), idOf(item));
      else writer.raw(OPERATION.ADD, index, idOf(item));
      writer.encoder.tryEncodeTypeId(
        writer.bytes,
        itemClass,
        item.constructor as SchemaClass,
        writer,
      );
      this.#reach(item);
    }
  }

  #entries(collection: Structure): void {
    const isBroadcast = rootOf(this.#writer.encoder).activeViews.size === 0;
    const sent = isBroadcast ? streamQueuesOf(collection)?.sentBroadcast : undefined;
    const seen = new Map<number, unknown>();
    for (const [key, value] of sent || this.#sees(collection) ? entriesOf(collection) : []) {
      const index = wireIndexOf(collection, key);
      if (sent?.has(index) && isStructure(value)) this.#broadcast.add(value);
      if (this.#sees(value)) seen.set(index, value);
    }
    if (kindOf(collection) === "stream") this.#deleteAllBut(collection, seen);
    for (const [index, value] of seen) {
      // The DELETE pairs an `onRemove` with the `onAdd` of a value that has changed.
      const operation = isStructure(value) ? OPERATION.ADD : OPERATION.DELETE_AND_ADD;
      this.#writer.operation(collection, index, operation);
      this.#reach(value);
    }
  }

  /** A client prunes every other collection by itself, of what a full state leaves out. */
  #deleteAllBut(stream: Structure, kept: Map<number, unknown>): void {
    const next = nextWireIndexOf(stream);
    if (next - kept.size > MAX_STREAM_DELETES) this.#writer.raw(OPERATION.CLEAR);
    else {
      for (let index = 0; index < next; index++) {
        if (!kept.has(index)) this.#writer.raw(OPERATION.DELETE, index);
      }
    }
  }
}
