// The core of the game's state. Each system adds its own fields to these interfaces from its own
// file, with `declare module`, and starts them in its section's `fresh`.
import type { Level } from "../../shared/content/levels/level.ts";
import type { Body } from "../../shared/movement/body.ts";
import type { Notice } from "../../shared/protocol/messages.ts";
import type { Activity } from "../../shared/protocol/state/game.ts";
import type { AddressedNotice, Checkpoint } from "./commands.ts";
import type { Controls } from "./input/controls.ts";
import type { Stats } from "./stats.ts";
import type { Hooks } from "./system.ts";

/** What the systems have reported since the last tick's result. They never touch storage. */
export interface Outbox {
  progress: boolean;
  checkpoints: Checkpoint[];
  notices: AddressedNotice[];
}

export interface World {
  readonly hooks: Hooks;
  readonly outbox: Outbox;
  debug: boolean;
  /** The room's clock, which runs on through a pause. */
  clockStep: number;
  /** Moves when something that the whole party sees has changed. */
  revision: number;
  /** The levels that are built: the occupied ones, and those that a player logged out in. */
  readonly stages: Map<string, Stage>;
  /** The only stages that run. Like `online`, sorted, so that the order of joining never matters. */
  readonly occupied: Stage[];
  readonly online: Character[];
}

export interface Character {
  readonly id: string;
  controls: Controls;
  readonly stats: Stats;
  /** Moves when something on the player's own sheet has changed. */
  revision: number;
  /** Steps on which its timers have run. */
  livedSteps: number;
  activity: Activity;
  stage: Stage;
  body: Body;
}

/** One level in play. */
export interface Stage {
  readonly level: Level;
  readonly heroes: Character[];
  /** Moves when its pickups or stalls have changed. */
  revision: number;
}

/** The core's share of what is not saved; see `System.transient`. */
export const CORE_TRANSIENT = [
  "world.hooks",
  "world.outbox",
  "world.debug",
  "world.clockStep",
  "world.revision",
  "world.occupied",
  "world.online",
  "character.id",
  "character.controls",
  "character.stats",
  "character.revision",
  "character.livedSteps",
  "stage.level",
  "stage.heroes",
  "stage.revision",
] as const;

export function characterProgressed(character: Character, world: World): void {
  character.revision++;
  world.outbox.progress = true;
}

export function worldProgressed(world: World): void {
  world.revision++;
  world.outbox.progress = true;
}

export function tell(world: World, memberId: string | null, kind: Notice["kind"], text: string) {
  world.outbox.notices.push({ memberId, notice: { kind, text } });
}

export function raiseCheckpoint(
  character: Character,
  kind: Checkpoint["kind"],
  world: World,
): void {
  world.outbox.checkpoints.push({
    kind,
    memberId: character.id,
    place: character.stage.level.name,
  });
  world.outbox.progress = true;
}
