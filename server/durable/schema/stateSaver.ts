import { randomUUID } from "node:crypto";
import { type Encoder, StateView } from "@colyseus/schema";
import {
  hookSchema,
  rootOf,
  type Structure,
  stateOf,
  streamQueuesOf,
  treeOf,
  watchedRoots,
} from "../colyseusInternals.ts";
import { applyEdits, type Edit, type Path } from "../store/edits.ts";
import { Catalog } from "./catalog.ts";
import { type Evolution, type EvolvedTree, evolve } from "./evolution.ts";
import { Ledger } from "./ledger.ts";
import { PlainFields } from "./plainFields.ts";
import { Plan } from "./plan.ts";
import { rebuild } from "./rebuild.ts";
import { type SavedState, type SavedView, unpage } from "./savedState.ts";
import { grantSights, lostRoot, seesLess, sightsOf } from "./sights.ts";
import { type Viewers, ViewTable } from "./viewTable.ts";

export type StateSaverOptions = Evolution & {
  /** Where the `SavedState` is in the document. */
  readonly path: Path;
  /** The view of every seat, whether or not its client is connected. */
  readonly views?: () => Viewers;
  /** Values to save beside the state. They may refer to its instances. */
  readonly serverOnly?: () => Readonly<Record<string, unknown>>;
};

export type Restored = {
  readonly views: Map<string, StateView>;
  readonly serverOnly: Record<string, unknown>;
  /** If false, a client from before would misread the state, and has to join afresh. */
  readonly sameWire: boolean;
};

type Tables = { ledger: Ledger; views: ViewTable; serverOnly: PlainFields; nextId: number };

/** Keeps a room's state, views and server-only values in a `SavedState`, and brings them back. */
export class StateSaver {
  readonly #encoder: Encoder;
  readonly #options: StateSaverOptions;
  readonly #catalog: Catalog;
  readonly #unsaved: ReadonlySet<string>;
  #lineage = newLineage();
  #tables: Tables | undefined;

  constructor(encoder: Encoder, options: StateSaverOptions) {
    hookSchema();
    watchedRoots.add(rootOf(encoder));
    this.#encoder = encoder;
    this.#options = options;
    this.#catalog = Catalog.of(encoder);
    this.#unsaved = new Set(options.unsaved);
  }

  /**
   * What has changed since the last call, at a cost in proportion to that. The first call, and the
   * first after a restore, a rollback or an error, sets the whole `SavedState`. With `isThorough` it
   * looks further for plain fields that no instance of their class has had before.
   */
  takeEdits(isThorough = false): Edit[] {
    try {
      if (!this.#tables) return [[this.#options.path, this.#whole()]];
      return this.#changes(this.#tables, isThorough);
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  /**
   * Makes the state of a room that has no clients yet into the saved one, in place. If the save does
   * not fit the schema, it throws and changes nothing.
   */
  restore(saved: SavedState, { clientsReturn }: { clientsReturn: boolean }): Restored {
    const catalog = this.#catalog;
    const tree = evolve(saved, this.#options);
    const sameWire = saved.wire === catalog.wire && !tree.wasMigrated;
    const indexes = sameWire ? "saved" : "live";
    const plan = new Plan(tree, stateOf(this.#encoder), {
      catalog,
      unsaved: this.#unsaved,
      indexes,
    });
    const byId = structuresById(tree, plan);
    const of = sameWire ? Array.from(byId, ([id, made]): [Structure, number] => [made, id]) : [];
    this.stop();
    rebuild(this.#encoder, plan, { catalog, ids: { of, next: saved.nextId } });
    if (sameWire) this.#lineage = saved.lineage;

    const made = new Map<number, StateView>();
    for (const [number, savedView] of Object.entries(saved.views)) {
      const view = new StateView(savedView.iterable);
      if (savedView.lostRoot) lostRoot.add(view);
      grantSights(view, rootOf(this.#encoder), savedSights(savedView, byId));
      made.set(Number(number), view);
    }
    this.#refillBroadcastStreams(clientsReturn && sameWire);
    const views = new Map(saved.viewers.map(([id, number]) => [id, made.get(number) as StateView]));
    return { views, serverOnly: plan.serverOnly, sameWire };
  }

  /**
   * Takes a live state back, in place. An instance that was there then and is there now stays the
   * same object. Each view sees what it saw then or, if it is newer, keeps what is left of its sight.
   * Clients need `catchUp` afterwards.
   */
  rollBack(saved: SavedState): Pick<Restored, "serverOnly"> {
    const [catalog, root, state] = [this.#catalog, rootOf(this.#encoder), stateOf(this.#encoder)];
    const tree = evolve(saved, this.#options);
    const isKin = saved.lineage === this.#lineage;
    const survivor = isKin ? (id: number) => root.changeTrees[id]?.ref : undefined;
    const plan = new Plan(tree, state, {
      catalog,
      unsaved: this.#unsaved,
      indexes: "live",
      survivor,
    });
    const byId = structuresById(tree, plan);

    const sights = new Map<StateView, [Structure, number][]>();
    const numbers = new Map(saved.viewers);
    for (const [sessionId, view] of this.#options.views?.() ?? []) {
      const savedView = saved.views[numbers.get(sessionId) ?? -1];
      if (view && savedView) sights.set(view, savedSights(savedView, byId));
    }
    const live = Object.values(root.changeTrees).map(({ ref }) => ref);
    for (const weak of root.activeViews.values()) {
      const view = weak.deref();
      if (!view) continue;
      const sightOf = sightsOf(view);
      const then = sights.get(view) ?? live.map((ref): [Structure, number] => [ref, sightOf(ref)]);
      if (seesLess(sightOf(state), new Map(then).get(state) ?? 0)) lostRoot.add(view);
      sights.set(view, then);
    }

    this.stop();
    rebuild(this.#encoder, plan, { catalog });
    for (const [view, granted] of sights) {
      const left = granted.filter(([structure, sight]) => sight !== 0 && treeOf(structure).root);
      grantSights(view, root, left);
    }
    this.#refillBroadcastStreams(true);
    return { serverOnly: plan.serverOnly };
  }

  /** Stops listening to the state, until `takeEdits` is next called. */
  stop(): void {
    this.#tables?.ledger.close();
    this.#tables?.views.close();
    this.#tables = undefined;
  }

  #whole(): SavedState {
    const { path, migrations } = this.#options;
    const catalog = this.#catalog;
    const root = rootOf(this.#encoder);
    const ledger = new Ledger({
      path: [...path, "structures"],
      root,
      catalog,
      unsaved: this.#unsaved,
    });
    const serverOnly = new PlainFields(ledger, "The server-only field ");
    this.#tables = { ledger, views: new ViewTable(path, ledger), serverOnly, nextId: 0 };
    ledger.hold(stateOf(this.#encoder), "The state");
    const saved: SavedState = {
      version: migrations?.length ?? 0,
      wire: catalog.wire,
      lineage: this.#lineage,
      nextId: 0,
      types: structuredClone(catalog.types),
      structures: {},
      serverOnly: {},
      views: {},
      viewers: [],
    };
    const document = path.reduceRight<unknown>((inner, key) => ({ [key]: inner }), saved);
    applyEdits(document, this.#changes(this.#tables));
    return saved;
  }

  #changes(tables: Tables, isThorough = false): Edit[] {
    const { path, views, serverOnly } = this.#options;
    const edits: Edit[] = [];
    const fields = new Map(Object.entries(serverOnly?.() ?? {}));
    tables.serverOnly.write(fields, [...path, "serverOnly"], edits);
    tables.views.write(views?.() ?? [], tables.ledger.write(edits, isThorough), edits);
    const { nextUniqueId } = rootOf(this.#encoder);
    if (nextUniqueId !== tables.nextId) edits.push([[...path, "nextId"], nextUniqueId]);
    tables.nextId = nextUniqueId;
    return edits;
  }

  /** In a room without views, a stream goes to everybody, and no full state holds its entries. */
  #refillBroadcastStreams(isKnownToClients: boolean): void {
    const root = rootOf(this.#encoder);
    if (root.activeViews.size > 0) return;
    for (const stream of root.streamTrees) {
      const queues = streamQueuesOf(stream);
      const queue = isKnownToClients ? queues?.sentBroadcast : queues?.broadcastPending;
      treeOf(stream).forEachChild((_, index) => queue?.add(index));
    }
  }
}

const newLineage = () => randomUUID().slice(0, 13);

function structuresById({ origins }: EvolvedTree, plan: Plan): Map<number, Structure> {
  const byId = new Map<number, Structure>();
  for (const [node, structure] of plan.structures) {
    const origin = origins.get(node);
    if (origin) byId.set(origin.id, structure);
  }
  return byId;
}

function savedSights({ sights }: SavedView, byId: Map<number, Structure>): [Structure, number][] {
  return [...unpage(sights)].flatMap(([id, sight]) => {
    const structure = byId.get(id);
    return structure ? [[structure, sight]] : [];
  });
}
