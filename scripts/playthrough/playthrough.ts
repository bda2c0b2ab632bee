import diff from "microdiff";
import { Brain } from "../../client/bot/index.ts";
import { type OpenSave, openFileStore, Saves } from "../../server/durable/index.ts";
import { ascentSave, newGameDocument, type Summary } from "../../server/game/save.ts";
import type { Character, World } from "../../server/game/state.ts";
import { type Difficulty, MAP_SIZES } from "../../shared/content/ids.ts";
import { STEPS_PER_SECOND, stepsIn } from "../../shared/movement/units.ts";
import type { Action } from "../../shared/protocol/actions.ts";
import { randomFrom } from "../../shared/random.ts";
import { LocalGame } from "./localGame.ts";
import { LocalSenses } from "./localSenses.ts";
import { followScript, GUEST, OWNER } from "./partyScript.ts";

export interface Plan {
  seed: string;
  difficulty: Difficulty;
  /** Without a friend, and so without revivals and votes. */
  alone?: boolean;
  /** An empty folder for the saves. */
  folder: string;
}

interface Bot {
  id: string;
  senses: LocalSenses;
  brain: Brain;
  actions: Action[];
  buttons: number;
}

const LONGEST_GAME_STEPS = stepsIn(60 * 60);
const LONGEST_RELOAD_GAP_STEPS = stepsIn(5);
const SAVE_EVERY_SECONDS = 30;

/**
 * A game of one or two bots, which is closed and rebuilt from the disk at every door and at random moments.
 * Each rebuilt game must equal the one it replaces. That one then gets the same input until the
 * next reload, and must still be equal there: whatever a save leaves out makes the two drift apart.
 */
export class Playthrough {
  /** Each names the step and the field. */
  readonly differences: string[] = [];
  private readonly counts = {
    reloads: 0,
    doorReloads: 0,
    deaths: 0,
    revivals: 0,
    damageTaken: 0,
    reloadsWhileDown: 0,
    reloadsInVotes: 0,
  };
  private readonly bots: Bot[];
  private game: LocalGame;
  private twin: LocalGame | undefined;
  private wantsSave = false;
  private step = 0;
  private buttonChanges = 0;

  static async begin(plan: Plan): Promise<Playthrough> {
    const { seed, difficulty, folder } = plan;
    const settings = { labyrinthSeed: seed, mapSize: MAP_SIZES.usual };
    const saves = await openSaves(folder);
    const { id } = await saves.create({
      document: newGameDocument({ seed, difficulty, ...settings }),
    });
    return new Playthrough(plan, saves, await saves.open(id));
  }

  private constructor(
    private readonly plan: Plan,
    private saves: Saves<World, Character, Summary>,
    private save: OpenSave<World, Character, Summary>,
  ) {
    const ids = plan.alone ? [OWNER] : [OWNER, GUEST];
    this.game = new LocalGame(save.live);
    this.seat(ids);
    this.bots = ids.map((id) => this.createBot(id));
  }

  private createBot(id: string): Bot {
    const senses = new LocalSenses(this.game, id);
    const actions: Action[] = [];
    const hands = {
      act: (action: Action) => actions.push(action),
      save: () => {
        this.wantsSave = true;
      },
    };
    const personality = { seed: `${this.plan.seed} ${id}`, saveEverySeconds: SAVE_EVERY_SECONDS };
    const brain = new Brain(senses, hands, { ...personality, style: "thorough" });
    return { id, senses, brain, actions, buttons: 0 };
  }

  private seat(ids: string[]): void {
    this.game.command({ type: "settings", npcsCanBeHurt: false, ownerId: OWNER });
    for (const id of ids) this.game.join(id);
  }

  async run(onDoor: (place: string, seconds: number) => void) {
    const random = randomFrom("reloads", this.plan.seed);
    let reloadStep = 0;
    while (!this.game.world.completed && this.step < LONGEST_GAME_STEPS) {
      this.advance();
      if (this.wantsSave) this.wantsSave = !this.game.save(OWNER).ok;
      const checkpoints = this.game.checkpoints.splice(0);
      for (const { kind, place, memberId } of checkpoints)
        await this.save.checkpoint(kind, { place, by: memberId });
      const door = checkpoints.find(({ kind }) => kind === "door");
      if (door) {
        this.counts.doorReloads++;
        onDoor(door.place, this.seconds);
      }
      if (door || this.step >= reloadStep) {
        await this.reload();
        reloadStep = this.step + random.int(1, LONGEST_RELOAD_GAP_STEPS);
      }
    }
    await this.reload();
    await this.save.close();
    await this.saves.close();
    return this.result();
  }

  private get seconds(): number {
    return Math.round(this.step / STEPS_PER_SECOND);
  }

  private advance(): void {
    const { counts, bots } = this;
    const before = this.game.world.online.map((hero) => ({
      hero,
      health: hero.health,
      activity: hero.activity,
    }));
    for (const bot of bots) {
      const buttons = bot.brain.buttons();
      if (bot.buttons !== buttons) this.buttonChanges++;
      bot.buttons = buttons;
    }
    this.step++;
    for (const game of this.twin ? [this.game, this.twin] : [this.game]) {
      if (bots.length > 1) followScript(game, this.step);
      for (const { id, actions, buttons } of bots) {
        for (const action of actions) game.act(id, action);
        game.hold(id, buttons);
      }
      game.step();
    }
    for (const { hero, health, activity } of before) {
      counts.damageTaken += Math.max(0, health - hero.health);
      if (activity !== "dead" && hero.activity === "dead") counts.deaths++;
      if (activity === "downed" && hero.activity === "playing") counts.revivals++;
    }
    for (const { senses, actions } of bots) {
      actions.length = 0;
      senses.observe(this.game, this.step);
    }
  }

  private async reload(): Promise<void> {
    const before = this.game;
    if (this.twin) this.compare("drifted", this.twin, before);
    await this.save.close();
    await this.saves.close();
    this.saves = await openSaves(this.plan.folder);
    this.save = await this.saves.open(this.save.id);
    this.game = new LocalGame(this.save.live);
    this.game.world.clockStep = this.step;
    this.seat(this.bots.map(({ id }) => id));
    this.counts.reloads++;
    if (before.world.vote) this.counts.reloadsInVotes++;
    if (before.world.online.some(({ activity }) => activity === "downed"))
      this.counts.reloadsWhileDown++;
    this.compare("came back changed", before, this.game);
    for (const note of this.save.live.notes) this.differences.push(`step ${this.step}: ${note}`);

    // The passage's marker starts again on a reload, so the same input has another outcome there.
    this.twin = before.world.passages.size === 0 ? before : undefined;
    for (const { id, senses } of this.bots) {
      const [was, is] = [before.character(id), this.game.character(id)];
      // The player has not let go of the buttons.
      if (was && is) is.body.held = was.body.held;
      senses.observe(this.game, this.step);
    }
  }

  private compare(how: string, expected: LocalGame, actual: LocalGame): void {
    for (const { path, ...change } of diff(expected.capture(), actual.capture())) {
      this.differences.push(
        `step ${this.step}: ${path.join(".")} ${how}: ${JSON.stringify(change)}`,
      );
    }
  }

  private result() {
    const { winTier, kills, questsCompleted, bossesDefeated } = (this.bots[0] as Bot).senses.state
      .world;
    const { reloads, doorReloads, ...counts } = this.counts;
    return {
      won: this.game.world.completed,
      tier: winTier || null,
      reloads,
      differences: this.differences.length,
      doorReloads,
      randomReloads: reloads - doorReloads,
      playSeconds: this.seconds,
      ...counts,
      kills,
      bosses: bossesDefeated.length,
      quests: questsCompleted,
      buttonChangesPerSecond:
        Math.round((10 * this.buttonChanges) / this.seconds / this.bots.length) / 10,
    };
  }
}

async function openSaves(folder: string) {
  return new Saves({ store: await openFileStore(folder), definition: ascentSave });
}
