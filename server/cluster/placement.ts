import { createHash } from "node:crypto";
import type { NodeReport } from "./directory.ts";

export type Build = Pick<NodeReport, "format" | "content">;

export type Wish = {
  gameId: string;
  /** What wrote the save. */
  needs: Build;
  /** That of the player's page. */
  protocol: unknown;
  /** The node that was asked. */
  hereId: string;
};

/** Differences of about two parties are not worth a hop or a move. */
const SLACK = 10;
/** A node keeps its games while it is within this of the mean. */
const TOLERANCE = 1.1;
/** A node takes more while its measured load is below this, or below that of the giver. */
const EASY_LOAD = 0.5;

/** A room costs about as much as a player, and is there before its players are. */
export const weightOf = ({ players, rooms }: NodeReport): number => players + rooms;

export const canOpen = (node: Build, needs: Build): boolean =>
  node.format >= needs.format && node.content >= needs.content;

export const isServing = ({ isDraining, canSave }: NodeReport): boolean => canSave && !isDraining;

/** Where a game that is not open should open. Undefined if no node can open it. */
export function chooseNode(nodes: readonly NodeReport[], wish: Wish): NodeReport | undefined {
  const able = nodes.filter((node) => isServing(node) && canOpen(node, wish.needs));
  const fluent = able.filter(({ protocol }) => protocol === wish.protocol);
  const candidates = fluent.length > 0 ? fluent : able;
  const roomy = candidates.filter(({ isFull }) => !isFull);
  // Each node has its own waiting line, so a player who asks again must meet the same node.
  if (roomy.length === 0) return least(candidates, ({ id }) => hashOf(`${id} ${wish.gameId}`));
  return least(roomy, (node) => weightOf(node) - (node.id === wish.hereId ? SLACK : 0));
}

/** How much of its weight a node should give to the others. */
export function excessOf(self: NodeReport, others: readonly NodeReport[]): number {
  const peers = others.filter(
    (node) => isServing(node) && canOpen(node, self) && node.protocol === self.protocol,
  );
  const roomy = peers.filter(({ isFull }) => !isFull);
  const taker = least(roomy, weightOf);
  if (!taker || taker.load > Math.max(EASY_LOAD, self.load)) return 0;
  const mean = [self, ...peers].reduce((sum, node) => sum + weightOf(node), 0) / (peers.length + 1);
  const fairShare = Math.max(mean * TOLERANCE, mean + SLACK, weightOf(taker) + 2 * SLACK);
  return Math.max(0, weightOf(self) - fairShare);
}

function least<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item | undefined {
  return items.toSorted((one, other) => scoreOf(one) - scoreOf(other))[0];
}

const hashOf = (text: string) => createHash("sha1").update(text).digest().readUInt32BE();
