// What a `StateView` sees of one structure, as one number.
import type { StateView } from "@colyseus/schema";
import {
  type Structure,
  streamQueuesOf,
  type TreeRoot,
  treeOf,
  viewInternalsOf,
} from "../colyseusInternals.ts";

const VISIBLE = 1;
const SUBSCRIBED = 2;
/** In the `items` of an iterable view. */
const LISTED = 4;
/** An entry of a stream that waits its turn to be sent. */
const QUEUED = 8;
/** The view's tags, times this, make up the rest. */
const TAGS = 16;

/** The views that once saw a field of the state's root, and then did not. */
export const lostRoot = new WeakSet<StateView>();

export function seesLess(before: number, now: number): boolean {
  return (before & ~now & VISIBLE) !== 0 || (Math.floor(before / TAGS) & ~(now / TAGS)) !== 0;
}

/** Returns a reader that is right until the view next changes. It gives 0 for what is unseen. */
export function sightsOf(stateView: StateView): (structure: Structure) => number {
  const view = viewInternalsOf(stateView);
  if (!view._root) return () => 0;
  let listed: Set<Structure> | undefined;
  return (structure) => {
    const tree = treeOf(structure);
    let sight = (view.isVisible(tree) ? VISIBLE : 0) + (view.isSubscribed(tree) ? SUBSCRIBED : 0);
    if (sight !== 0 && view.items) {
      listed ??= new Set(view.items);
      if (listed.has(structure)) sight += LISTED;
    }
    const queue = tree.parent && streamQueuesOf(tree.parent)?.pendingByView.get(view.id);
    if (queue?.has(tree.parentIndex)) sight += QUEUED;
    for (const tag of tree.tagViews?.keys() ?? []) {
      if (view.hasTagOnTree(tree, tag)) sight += tag * TAGS;
    }
    return sight;
  };
}

/** Gives a view these sights of a state that has just been rebuilt, and queues nothing to send. */
export function grantSights(
  stateView: StateView,
  root: TreeRoot,
  sights: Iterable<readonly [Structure, number]>,
): void {
  const view = viewInternalsOf(stateView);
  view.changes.clear();
  if (view.items) view.items.length = 0;
  const subscribed: Structure[] = [];
  for (const [structure, sight] of sights) {
    const tree = treeOf(structure);
    view._bindRoot(root);
    if (sight & VISIBLE) view.markVisible(tree);
    if (sight & SUBSCRIBED) {
      view._setSubscribed(tree);
      subscribed.push(structure);
    }
    if (sight & LISTED) view.items?.push(structure);
    if (sight >= TAGS) view.addTag(tree, Math.floor(sight / TAGS));
    if (tree.parent && sight & (VISIBLE | QUEUED)) {
      enterInStream(tree.parent, view.id, tree.parentIndex, (sight & VISIBLE) !== 0);
    }
  }
  for (const collection of subscribed.filter(streamQueuesOf)) {
    treeOf(collection).forEachChild((child, index) => {
      if (!view.isVisible(child)) enterInStream(collection, view.id, index, false);
    });
  }
}

function enterInStream(collection: Structure, viewId: number, index: number, isSent: boolean) {
  const queues = streamQueuesOf(collection);
  const byView = isSent ? queues?.sentByView : queues?.pendingByView;
  byView?.set(viewId, (byView.get(viewId) ?? new Set()).add(index));
}
