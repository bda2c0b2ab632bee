import type { Encoder } from "@colyseus/schema";
import {
  rootOf,
  type Structure,
  setId,
  settleFilters,
  stateOf,
  streamQueuesOf,
  type Tree,
  treeOf,
} from "../colyseusInternals.ts";
import type { Catalog } from "./catalog.ts";
import type { Plan } from "./plan.ts";

export type RebuildOptions = {
  readonly catalog: Catalog;
  /** Replaces every id. Without it, structures keep the ids that they have. */
  readonly ids?: { readonly of: Iterable<[Structure, number]>; readonly next: number };
};

/** Carries a plan out, under the same encoder. No view sees anything, and no change is queued. */
export function rebuild(encoder: Encoder, plan: Plan, { catalog, ids }: RebuildOptions): void {
  const root = rootOf(encoder);
  const state = stateOf(encoder);
  encoder.discardChanges();
  encoder.discardUnreliableChanges();
  for (const tree of Object.values(root.changeTrees)) {
    detach(tree);
    if (ids && tree.ref !== state) setId(tree.ref, undefined);
  }
  root.changeTrees = {};
  // Later versions derive the counts from the trees, and have no setter.
  for (const id of Object.keys(root.refCount)) delete root.refCount[Number(id)];
  root.streamTrees.clear();
  for (const fill of plan.fills) fill();
  // What is only in server-only fields must be sent whole, should it ever join the state.
  for (const structure of plan.structures.values()) detach(treeOf(structure));
  if (ids) {
    for (const [structure, id] of ids.of) setId(structure, id);
    root.nextUniqueId = Math.max(root.nextUniqueId, ids.next);
  }

  const otherEdges = linkFirstParents(treeOf(state), catalog);
  treeOf(state).setRoot(root);
  const parentsOfShared = new Map<Tree, Set<Structure | undefined>>();
  for (const { child, parent, index } of otherEdges) {
    const parents = parentsOfShared.get(child) ?? new Set([child.parent]);
    // Colyseus keeps one edge to each parent, and a second would overwrite another's index.
    if (!parents.has(parent.ref)) child.addParent(parent.ref, index);
    parentsOfShared.set(child, parents.add(parent.ref));
  }
  settleFilters(encoder);
  encoder.discardChanges();
  // An empty change tells the serializer that the full state in its cache is out of date.
  root.enqueueChangeTree(treeOf(state));
}

function detach(tree: Tree): void {
  tree.root = undefined;
  tree.recycle();
  const queues = streamQueuesOf(tree.ref);
  if (!queues) return;
  const { pendingByView, sentByView, broadcastPending, sentBroadcast, broadcastDeletes } = queues;
  for (const queue of [
    pendingByView,
    sentByView,
    broadcastPending,
    sentBroadcast,
    broadcastDeletes,
  ]) {
    queue.clear();
  }
}

type Edge = { readonly child: Tree; readonly parent: Tree; readonly index: number };

/**
 * Gives each structure one parent, and returns the other edges to those that are shared. It inherits
 * `patchOnly` and `fullStateOnly` from that parent, so an ordinary field is taken where there is one.
 */
function linkFirstParents(top: Tree, catalog: Catalog): Edge[] {
  const linked = new Set([top]);
  const ordinary: Edge[] = [];
  const special: Edge[] = [];
  const others: Edge[] = [];
  const enter = (parent: Tree) => {
    parent.needsRestage = false;
    const fields = catalog.entries.get(parent.ref.constructor)?.fieldsByIndex;
    parent.forEachChild((child, index) => {
      const field = fields?.get(index);
      (field?.patchOnly || field?.fullStateOnly ? special : ordinary).push({
        child,
        parent,
        index,
      });
    });
  };
  enter(top);
  for (let edge = ordinary.pop() ?? special.pop(); edge; edge = ordinary.pop() ?? special.pop()) {
    const { child, parent, index } = edge;
    if (linked.has(child)) others.push(edge);
    else {
      linked.add(child);
      detach(child);
      child.addParent(parent.ref, index);
      enter(child);
    }
  }
  return others;
}
