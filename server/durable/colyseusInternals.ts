// Every private API of Colyseus that the engine relies on, and the check that they are there.
import type { EventEmitter } from "node:events";
import type {
  AuthContext,
  Client,
  Deferred,
  IRoomCache,
  Room,
  Server,
  Transport,
} from "@colyseus/core";
import {
  $changes,
  $numFields,
  $refId,
  ArraySchema,
  ChangeTree,
  CollectionSchema,
  Encoder,
  MapSchema,
  Schema,
  SetSchema,
  StateView,
  StreamSchema,
  schema,
  t,
} from "@colyseus/schema";
import { SaveError } from "./errors.ts";

// ---- @colyseus/core ----

/** What Colyseus keeps private on a room. */
export type RoomInternals = {
  /** Runs after every constructor and before `onCreate`. It binds `messages` and the plugins. */
  __init(): void;
  /** A `RoomInternalState`. Disposal starts some time before `onDispose` is called. */
  _internalState: number;
  /** The room as matchmaking sees it. */
  _listing: IRoomCache;
  /** Takes one frame from a client, and decodes its header outside any `try`. */
  _onMessage(client: Client, frame: Buffer): void;
  /** Every seat is made here, whichever way it was asked for. */
  _reserveSeat(
    sessionId: string,
    options?: unknown,
    auth?: unknown,
    seconds?: number,
    isForReconnection?: boolean,
  ): Promise<boolean>;
  /** A socket has come for a seat. It ends with the frame that confirms the join. */
  _onJoin(
    client: Client,
    context: AuthContext,
    connection?: { reconnectionToken?: string; skipHandshake?: boolean },
  ): Promise<void>;
  /** Calls `onDrop` or `onLeave` for one of `clients`, and frees its seat. */
  _onLeave(client: Client, code?: number): Promise<unknown>;
  /** The client has confirmed its join. */
  sendFullState(client: Client): void;
  _reconnections: Record<string, [sessionId: string, Deferred<Client>]>;
  _reservedSeatTimeouts: Record<string, NodeJS.Timeout>;
  /** By `lock()`, and not by being full. */
  _lockedExplicitly: boolean;
  /** Emitting `dispose` disposes of the room, whoever is in it. */
  _events: EventEmitter;
  _serializer: { encoder?: Encoder };
  _simulationInterval?: NodeJS.Timeout;
  /** Only after `defineInput`. */
  _inputController?: {
    allocate(client: Client): void;
    register(sessionId: string, client: Client): void;
  };
};

type ServerInternals = {
  _onTransportReady: PromiseLike<Transport>;
  onShutdownCallback: () => Promise<unknown>;
};

export const serverInternalsOf = (server: Server) => server as unknown as ServerInternals;

/** Like `checkColyseus`, for core. It takes samples, so that the tools need not load core. */
export function checkCore(room: Room, server: Server): void {
  const missing = [
    ...missingFrom("Room", room, [
      ...["__init", "_internalState", "_onMessage", "_reserveSeat", "_onJoin", "_onLeave"],
      ...["sendFullState", "_reconnections", "_reservedSeatTimeouts", "_lockedExplicitly"],
      ...["_events", "_serializer"],
    ]),
    ...missingFrom("Server", server, ["_onTransportReady", "onShutdownCallback"]),
  ];
  if (missing.length > 0) throw unsupported("@colyseus/core", missing);
}

export function internalsOf(room: Room): RoomInternals {
  return room as unknown as RoomInternals;
}

// ---- @colyseus/schema ----

/** Anything with an id on the wire: a schema instance or one of the five collections. */
export type Structure = { readonly [$changes]: Tree; [$refId]?: number | undefined };
export type CollectionKind = "array" | "map" | "set" | "collection" | "stream";
export type SchemaClass = typeof Schema;
/** A primitive's name, a class, `{ quantized }`, or a collection such as `{ map: Player }`. */
export type FieldType = string | SchemaClass | Readonly<Record<string, unknown>>;

export type Field = {
  readonly index: number;
  readonly name: string;
  readonly type: FieldType;
  readonly tag?: number;
  readonly patchOnly?: boolean;
  readonly fullStateOnly?: boolean;
};

/** A structure's `ChangeTree`: its place in the state, and what the encoder has yet to send. */
export type Tree = {
  readonly ref: Structure;
  /** The structure itself, where `ref` is an array's proxy. */
  readonly refTarget: object;
  readonly parent: Structure | undefined;
  readonly parentIndex: number;
  readonly isFiltered: boolean;
  readonly isStreamCollection: boolean;
  readonly encDescriptor: { readonly encoder: EncodeOperation };
  readonly tagViews: ReadonlyMap<number, unknown> | undefined;
  root: TreeRoot | undefined;
  needsRestage: boolean;
  recycle(): void;
  setRoot(root: TreeRoot): void;
  addParent(parent: Structure, index: number): void;
  forEachChild(visit: (child: Tree, index: number) => void): void;
};

type EncodeOperation = (
  encoder: Encoder,
  bytes: Uint8Array,
  tree: Tree,
  index: number,
  operation: number,
  cursor: { offset: number },
  isFullState: boolean,
  hasView: boolean,
) => void;

/** An encoder's register of everything that is in the state. */
export type TreeRoot = {
  nextUniqueId: number;
  changeTrees: Record<number, Tree>;
  readonly refCount: Record<number, number>;
  readonly activeViews: ReadonlyMap<number, WeakRef<StateView>>;
  readonly streamTrees: Set<Structure>;
  enqueueChangeTree(tree: Tree): void;
};

type ArrayInternals = { items: unknown[]; tmpItems: unknown[]; deletedIndexes: boolean[] };

/** A map's keys are its strings. Those of the other three are their indexes on the wire. */
export type EntryKey = string | number;

type KeyedInternals = {
  readonly $items: Map<EntryKey, unknown>;
  readonly journal?: {
    nextIndex: number;
    indexOf(key: EntryKey): number;
    setIndex(index: number, key: EntryKey): void;
    reset(): void;
  };
  /** A set's next index, despite its name. */
  $refId?: number;
  $nextPosition?: number;
  readonly _itemIndex?: Map<unknown, EntryKey>;
  _stream?: StreamQueues;
};

/** Which entries of a streamed collection have been sent, and which wait their turn. */
export type StreamQueues = {
  pendingByView: Map<number, Set<number>>;
  sentByView: Map<number, Set<number>>;
  broadcastPending: Set<number>;
  sentBroadcast: Set<number>;
  broadcastDeletes: Set<number>;
};

export type ViewInternals = {
  readonly id: number;
  readonly _root: TreeRoot | undefined;
  readonly changes: Map<number, unknown>;
  readonly items: Structure[] | undefined;
  _bindRoot(root: TreeRoot): void;
  _setSubscribed(tree: Tree): void;
  markVisible(tree: Tree): void;
  addTag(tree: Tree, tags: number): void;
  isVisible(tree: Tree): boolean;
  /** Visible itself, or through a parent. */
  isChangeTreeVisible(tree: Tree): boolean;
  isSubscribed(tree: Tree): boolean;
  hasTagOnTree(tree: Tree, tags: number): boolean;
};

/** The byte before the id of the structure that the following operations are for. */
export const SWITCH_TO_STRUCTURE = 255;
/** The tag of `@view()` with no argument. */
export const DEFAULT_VIEW_TAG = -1;

export const COLLECTIONS = {
  array: ArraySchema,
  map: MapSchema,
  set: SetSchema,
  collection: CollectionSchema,
  stream: StreamSchema,
} as const;

export const isStructure = (value: unknown): value is Structure =>
  typeof value === "object" && value !== null && (value as Structure)[$changes] !== undefined;
export const treeOf = (structure: Structure): Tree => structure[$changes];
export const idOf = (structure: Structure): number | undefined => structure[$refId];
export const rootOf = (encoder: Encoder) => encoder.root as unknown as TreeRoot;
export const stateOf = (encoder: Encoder) => encoder.state as Structure;
export const classesOf = (encoder: Encoder): SchemaClass[] => [...encoder.context.schemas.keys()];
export const viewInternalsOf = (view: StateView) => view as unknown as ViewInternals;
export const itemsOf = (array: Structure) => (treeOf(array).refTarget as ArrayInternals).items;
const keyed = (collection: Structure) => collection as unknown as KeyedInternals;
export const entriesOf = (collection: Structure) => keyed(collection).$items;
export const streamQueuesOf = (collection: Structure) => keyed(collection)._stream;

export function setId(structure: Structure, id: number | undefined): void {
  Object.defineProperty(structure, $refId, { value: id, enumerable: false, writable: true });
}

export function kindOf(structure: Structure): CollectionKind | "schema" {
  if (structure instanceof Schema) return "schema";
  for (const kind in COLLECTIONS) {
    if (structure instanceof COLLECTIONS[kind as CollectionKind]) return kind as CollectionKind;
  }
  return "schema";
}

/** Its synchronised fields and those that it inherits, without the deprecated ones. */
export function declaredFieldsOf(schemaClass: SchemaClass): Field[] {
  const { metadata } = Symbol as unknown as { metadata: symbol };
  const declared = Reflect.get(schemaClass, metadata) ?? {};
  const length = (declared[$numFields] ?? -1) + 1;
  return Array.from({ length }, (_, index) => declared[index]).filter((field) => !field.deprecated);
}

/** An instance with its declared defaults, made without running a constructor. */
export function bareInstanceOf(schemaClass: SchemaClass): Structure {
  const instance = Object.create(schemaClass.prototype);
  Schema.initialize(instance);
  for (let owner = schemaClass; owner; owner = Object.getPrototypeOf(owner)) {
    Object.assign(instance, Reflect.get(owner, "_getDefaultValues")?.());
  }
  return instance;
}

export function wireIndexOf(collection: Structure, key: EntryKey): number {
  return keyed(collection).journal?.indexOf(key) ?? (key as number);
}

export function nextWireIndexOf(collection: Structure): number {
  const { journal, $nextPosition, $refId: next } = keyed(collection);
  return journal?.nextIndex ?? $nextPosition ?? next ?? 0;
}

/** Puts `items` into an array that is in no state, and records no change. */
export function refillArray(array: Structure, items: unknown[]): void {
  const contents: ArrayInternals = { items, tmpItems: items.slice(), deletedIndexes: [] };
  Object.assign(treeOf(array).refTarget, contents);
}

export type WireEntry = readonly [key: EntryKey, value: unknown, wireIndex: number];

/** The same for the other collections, whose entries clients know by their index on the wire. */
export function refillEntries(collection: Structure, entries: WireEntry[], next: number): void {
  const inner = keyed(collection);
  inner.$items.clear();
  inner.journal?.reset();
  inner._itemIndex?.clear();
  for (const [key, value, index] of entries) {
    inner.$items.set(key, value);
    inner.journal?.setIndex(index, key);
    inner._itemIndex?.set(value, index);
  }
  if (inner.journal) inner.journal.nextIndex = next;
  else if (inner._itemIndex) inner.$nextPosition = next;
  else inner.$refId = next;
}

/** Works out again which shared instances are public, which Colyseus leaves to the next encode. */
export function settleFilters(encoder: Encoder): void {
  encoder.encodeUnreliable();
}

/**
 * Hears of every change to one structure. The encoder's own queue would not do: it leaves out
 * `fullStateOnly`, untracked and streamed changes, and is emptied at each patch.
 */
export interface ChangeListener {
  fieldChanged?(index: number): void;
  /** Like `Array.prototype.splice`, with `start` and `deleteCount` in range. */
  spliced?(start: number, deleteCount: number, items: unknown[]): void;
  /** `hasMoved` if the entry was added or deleted, and so has lost its place in the order. */
  entryChanged?(key: EntryKey, hasMoved: boolean): void;
  rewritten(): void;
}

const $listener = Symbol("listener");
const $touched = Symbol("touched");
type Heard = { [$listener]?: ChangeListener | undefined };
type Noted = { [$touched]?: Set<Tree> | undefined };

export const listenerOf = (structure: Structure) => (treeOf(structure) as Heard)[$listener];

export function setListener(structure: Structure, listener: ChangeListener | undefined): void {
  (treeOf(structure) as Heard)[$listener] = listener;
}

/** The trees that were added to the view or removed from it, since the set was last cleared. */
export const touchedBy = (view: StateView) => (view as Noted)[$touched];

export function noteTouches(view: StateView, touched: Set<Tree> | undefined): void {
  (view as Noted)[$touched] = touched;
}

/** The encoders whose views note what they touch from their first use. */
export const watchedRoots = new WeakSet<TreeRoot>();

type Method = (this: never, ...args: never[]) => unknown;
type Methods = Record<string, (...args: unknown[]) => unknown>;

function wrap(owner: { prototype: object }, name: string, make: (inner: Methods[""]) => Method) {
  const methods = owner.prototype as Methods;
  methods[name] = make(methods[name] as Methods[""]) as Methods[""];
}

/** Sees a call before it is made, and returns what to tell the listener afterwards. */
type Report = (
  collection: Structure,
  args: unknown[],
) => (listener: ChangeListener, result: unknown) => void;

function report(owner: { prototype: object }, name: string, prepare: Report): void {
  wrap(
    owner,
    name,
    (inner) =>
      function (this: Structure, ...args: unknown[]) {
        const listener = listenerOf(this);
        if (!listener) return inner.apply(this, args);
        const tell = prepare(this, args);
        // These methods call each other, and the outermost call tells it all.
        setListener(this, undefined);
        try {
          const result = inner.apply(this, args);
          tell(listener, result);
          return result;
        } catch (error) {
          listener.rewritten();
          throw error;
        } finally {
          setListener(this, listener);
        }
      },
  );
}

/** For a call that changes an array at one place, and puts `inserted` items there. */
const splicing =
  (place: (length: number, args: unknown[]) => [start: number, inserted?: number]): Report =>
  (array, args) => {
    const before = itemsOf(array).length;
    return (listener) => {
      const items = itemsOf(array);
      const [asked, inserted = items.length - before] = place(before, args);
      const start = asked < 0 ? Math.max(0, before + asked) : Math.min(asked, before);
      const deleteCount = before + inserted - items.length;
      listener.spliced?.(start, deleteCount, items.slice(start, start + inserted));
    };
  };

const rearranging: Report = (array) => {
  const before = itemsOf(array).slice();
  return (listener) => {
    const items = itemsOf(array);
    if (items.length !== before.length) return listener.rewritten();
    items.forEach((item, index) => {
      if (item !== before[index]) listener.spliced?.(index, 1, [item]);
    });
  };
};

/** `array[index] = value` calls this, just before it stores the value. */
const assigning: Report = (array, [index, value]) => {
  const items = itemsOf(array);
  const at = index as number;
  return (listener) => {
    if (!Number.isInteger(at) || at < 0 || at > items.length) listener.rewritten();
    else if (items[at] !== value) listener.spliced?.(at, at < items.length ? 1 : 0, [value]);
  };
};

const settingEntry: Report = (map, [given, value]) => {
  const key = String(given);
  const before = entriesOf(map).get(key);
  return (listener) => before === value || listener.entryChanged?.(key, before === undefined);
};

const deletingEntry: Report =
  (_, [key]) =>
  (listener, wasThere) =>
    wasThere && listener.entryChanged?.(key as string, true);

const addingItem: Report = () => (listener, index) => {
  if (typeof index === "number" && index >= 0) listener.entryChanged?.(index, true);
};

const deletingItem: Report = (collection, [item]) => {
  const key = keyOfItem(keyed(collection), item);
  return (listener) => key === undefined || listener.entryChanged?.(key, true);
};

function keyOfItem({ _itemIndex, $items }: KeyedInternals, item: unknown): EntryKey | undefined {
  if (_itemIndex) return _itemIndex.get(item);
  for (const [key, value] of $items) if (value === item) return key;
  return undefined;
}

const clearing: Report = () => (listener) => listener.rewritten();

const REPORTS: [owner: { name: string; prototype: object }, Record<string, Report>][] = [
  [
    ArraySchema,
    {
      push: splicing((length) => [length]),
      unshift: splicing(() => [0]),
      pop: splicing(() => [-1, 0]),
      shift: splicing(() => [0, 0]),
      splice: splicing((_, args) => [Math.trunc(Number(args[0])) || 0, args.slice(2).length]),
      $changeAt: assigning,
      sort: rearranging,
      reverse: rearranging,
      move: rearranging,
      clear: clearing,
    },
  ],
  [MapSchema, { set: settingEntry, delete: deletingEntry, clear: clearing }],
  [SetSchema, { add: addingItem, delete: deletingItem, clear: clearing }],
  [CollectionSchema, { add: addingItem, delete: deletingItem, clear: clearing }],
  [StreamSchema, { add: addingItem, remove: deletingItem, clear: clearing }],
];
const FIELD_WRITES = ["change", "delete"];
/** Each takes a tree, but for `add`, which takes its structure and may only queue it. */
const VIEW_WRITES = [
  ...["add", "markVisible", "unmarkVisible", "addTag", "removeTag", "removeAllTagsOnTree"],
  ...["_setSubscribed", "_clearSubscribed"],
];

let isHooked = false;

/** Makes structures call their listeners. For those with none, it costs one property read. */
export function hookSchema(): void {
  if (isHooked) return;
  checkColyseus();
  isHooked = true;
  for (const [owner, reports] of REPORTS) {
    for (const [name, prepare] of Object.entries(reports)) report(owner, name, prepare);
  }
  for (const name of FIELD_WRITES) {
    wrap(
      ChangeTree,
      name,
      (inner) =>
        function (this: Heard, index: number, operation: unknown) {
          this[$listener]?.fieldChanged?.(index);
          return inner.call(this, index, operation);
        },
    );
  }
  for (const name of VIEW_WRITES) {
    wrap(
      StateView,
      name,
      (inner) =>
        function (this: StateView, ...args: [Tree | Structure]) {
          const result = inner.apply(this, args);
          const tree = name === "add" ? (args[0] as Structure)?.[$changes] : (args[0] as Tree);
          if (tree) touchedBy(this)?.add(tree);
          return result;
        },
    );
  }
  wrap(
    StateView,
    "_bindRoot",
    (inner) =>
      function (this: StateView, root: TreeRoot) {
        if (watchedRoots.has(root) && !touchedBy(this)) noteTouches(this, new Set());
        return inner.call(this, root);
      },
  );
  wrap(
    StateView,
    "dispose",
    (inner) =>
      function (this: StateView) {
        noteTouches(this, undefined);
        return inner.call(this);
      },
  );
}

/** Throws `unusable`, naming what is missing, if the installed Colyseus is not as expected. */
export function checkColyseus(): void {
  checkSchema();
}

/** Those of `members` that `holder` lacks, each named after it. */
function missingFrom(name: string, holder: object | undefined, members: string[]): string[] {
  return members.filter((member) => !(holder && member in holder)).map((m) => `${name}.${m}`);
}

function checkSchema(): void {
  const Probe = schema({ entries: t.map("uint8"), stream: t.stream(schema({ n: t.uint8() })) });
  const probe = new Probe();
  const encoder = new Encoder(probe);
  const entries = probe.entries as unknown as Structure;
  const words = (text: string) => text.split(" ");
  const missing = [
    ...REPORTS.flatMap(([owner, reports]) =>
      missingFrom(owner.name, owner.prototype, Object.keys(reports)),
    ),
    ...missingFrom("ChangeTree", treeOf(entries), [
      ...FIELD_WRITES,
      ...words("ref refTarget parent parentIndex isFiltered isStreamCollection encDescriptor"),
      ...words("root needsRestage recycle setRoot addParent forEachChild"),
    ]),
    ...missingFrom("StateView", new StateView(), [
      ...VIEW_WRITES,
      ...words("id changes _bindRoot isVisible isChangeTreeVisible isSubscribed hasTagOnTree"),
    ]),
    ...missingFrom("Root", encoder.root, [
      ...words("nextUniqueId changeTrees refCount activeViews streamTrees enqueueChangeTree"),
    ]),
    ...missingFrom("ArraySchema", new ArraySchema(), words("items tmpItems deletedIndexes")),
    ...missingFrom("MapSchema", entries, words("$items journal")),
    ...missingFrom("MapJournal", keyed(entries).journal, words("nextIndex indexOf setIndex reset")),
    ...missingFrom("SetSchema", new SetSchema(), words("$items $refId")),
    ...missingFrom("StreamSchema", probe.stream, words("$items $nextPosition _itemIndex _stream")),
    ...missingFrom("StreamSchema._stream", probe.stream._stream, [
      ...words("pendingByView sentByView broadcastPending sentBroadcast broadcastDeletes"),
    ]),
  ];
  if (missing.length > 0) throw unsupported("@colyseus/schema", missing);
}

function unsupported(packageName: string, missing: string[]): SaveError {
  return new SaveError(
    "unusable",
    `This version of ${packageName} cannot be made durable, because it lacks ${missing.join(", ")}. ` +
      "Install a version within the peer range of ascent-durable.",
  );
}
