import type { BotParty } from "../../../client/bot/index.ts";
import type { GameSession } from "../../../client/net/session.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { type Point, standingIn, TILE } from "../../../shared/movement/units.ts";
import type { Random } from "../../../shared/random.ts";
import type { Game } from "../../game/game.ts";
import { SCORE_FOR } from "../../game/life/score.ts";
import type { World } from "../../game/state.ts";
import { firstLevel, travel } from "../../game/travel/stages.ts";
import { isFooting } from "../../game/travel/terrain.ts";
import type { Progress } from "./judge.ts";
import { Witnesses } from "./witnesses.ts";

const MOVES_PER_STEP = 1 / 20;

/** Safe ground with spikes in the next column. */
function brinkIn(world: World): Point {
  const { grid } = firstLevel(world);
  for (let row = 0; row < grid.height; row++) {
    for (let column = 0; column < grid.width; column++) {
      const ahead = tileAt(grid, column + 1, row) | tileAt(grid, column + 1, row + 1);
      if (isFooting(grid, column, row) && ahead & Tile.hazard) return standingIn(column, row);
    }
  }
  throw new Error("Level 1 has no spikes to fall on.");
}

/** Puts everyone beside spikes, in a level with no enemies left. One touch of them fells anyone. */
export function muster({ world }: Game): void {
  const level = firstLevel(world);
  world.killedEnemyIds = new Set(level.enemies.map(({ id }) => id));
  world.stages.delete(level.id);
  for (const character of world.online) {
    travel(character, level, brinkIn(world), world);
    character.health = 1;
  }
}

/**
 * Four guests whose owner is away. One walks onto spikes and is helped up, again and again, while
 * they ask for loads and vote them down. From each start to the next kill, all of it goes one way.
 */
export class Comrades extends Witnesses {
  private wasDead = false;
  private wasVoting = false;
  private revivalsBeforeFall = 0;

  constructor(
    party: BotParty,
    private readonly random: Random,
  ) {
    super(party);
  }

  override play(): void {
    const [faller] = this.sessions;
    this.wasDead = faller?.member?.activity === "dead";
    this.wasVoting = Boolean(faller?.state?.world.vote.memberId);
    this.revivalsBeforeFall = this.revivals();
    super.play();
  }

  buttonsFor(session: GameSession): () => number {
    const number = this.sessions.indexOf(session);
    return () => {
      if (!this.isPlaying) return 0;
      if (this.random.chance(MOVES_PER_STEP)) this.vote(session, number);
      return number === 0 ? this.courtDeath(session) : 0;
    };
  }

  protected progress(): Progress {
    const { state, member } = this.sessions[0] ?? {};
    const vote = state?.world.vote;
    const revivals = this.revivals();
    const isFallen = member?.health === 0;
    if (!isFallen) this.revivalsBeforeFall = Math.max(this.revivalsBeforeFall, revivals);
    // A helper can be told of a revival before the fallen one is, which is no second fall.
    const awaitsHelp = isFallen && revivals <= this.revivalsBeforeFall;
    return {
      vote: this.wasVoting ? Number(!vote?.memberId) : (vote?.agreed ?? 0),
      rescue: this.wasDead ? Number(!isFallen) : 2 * revivals + Number(awaitsHelp),
    };
  }

  protected keepsakes(): number {
    return 0;
  }

  private revivals(): number {
    const helpers = this.sessions.slice(1);
    return helpers.reduce((sum, { sheet }) => sum + (sheet?.score ?? 0), 0) / SCORE_FOR.revival;
  }

  /** Two agree, which is one too few, and after the next kill the other two refuse. */
  private vote(session: GameSession, number: number): void {
    const isOpen = Boolean(session.state?.world.vote.memberId);
    if (this.wasVoting !== number >= 2) return;
    if (isOpen) void session.act({ type: "vote", agrees: !this.wasVoting });
    else if (!this.wasVoting) void session.act({ type: "askForLoad", checkpoint: "1" });
  }

  private courtDeath(session: GameSession): number {
    const { member, body } = session;
    const friend = this.sessions[1];
    if (!body || !friend?.body || !friend.memberId) return 0;
    const pastFriend = body.x - friend.body.x;
    const isAway = Math.abs(pastFriend) + Math.abs(body.y - friend.body.y) > 8 * TILE;
    if (this.random.chance(MOVES_PER_STEP)) {
      if (this.wasDead && member?.activity === "dead")
        void session.act({ type: "tryAgain", perks: [] });
      else if (isAway) void session.act({ type: "goToFriend", memberId: friend.memberId });
    }
    if (this.wasDead || isAway) return 0;
    return pastFriend < TILE ? Button.right : Button.left;
  }
}
