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

export interface Plan {
  seed: string;
  difficulty: Difficulty;
  /** An empty folder for the saves. */
  folder: string;
}

const HERO = "hero";
const LONGEST_GAME_STEPS = stepsIn(60 * 60);
const LONGEST_RELOAD_GAP_STEPS = stepsIn(5);
const SAVE_EVERY_SECONDS = 30;

/**
 * One bot's game, which is closed and rebuilt from the disk at every door and at random moments.
 * Each rebuilt game must equal the one it replaces. That one then gets the same input until the
 * next reload, and must still be equal there: whatever a save leaves out makes the two drift apart.
 */
export class Playthrough {
  /** Each names the step and the field. */
  readonly differences: string[] = [];
  private readonly counts = { reloads: 0, doorReloads: 0, deaths: 0, damageTaken: 0 };
  private readonly senses: LocalSenses;
  private readonly brain: Brain;
  private readonly actions: Action[] = [];
  private game: LocalGame;
  private twin: LocalGame | undefined;
  private wantsSave = false;
  private step = 0;
  private buttons = 0;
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
    this.game = new LocalGame(save.live);
    this.game.join(HERO);
    this.senses = new LocalSenses(this.game, HERO);
    const hands = {
      act: (action: Action) => this.actions.push(action),
      save: () => {
        this.wantsSave = true;
      },
    };
    const personality = { seed: plan.seed, saveEverySeconds: SAVE_EVERY_SECONDS };
    this.brain = new Brain(this.senses, hands, { ...personality, style: "thorough" });
  }

  async run(onDoor: (place: string, seconds: number) => void) {
    const random = randomFrom("reloads", this.plan.seed);
    let reloadStep = 0;
    while (!this.game.world.completed && this.step < LONGEST_GAME_STEPS) {
      this.advance();
      if (this.wantsSave) this.wantsSave = !this.game.save(HERO).ok;
      const checkpoints = this.game.checkpoints.splice(0);
      for (const { kind, place } of checkpoints)
        await this.save.checkpoint(kind, { place, by: HERO });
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
    const hero = this.game.character(HERO);
    const healthBefore = hero?.health ?? 0;
    const buttons = this.brain.buttons();
    const actions = this.actions.splice(0);
    if (hero && this.buttons !== buttons) this.buttonChanges++;
    this.buttons = buttons;
    this.step++;
    for (const game of this.twin ? [this.game, this.twin] : [this.game]) {
      for (const action of actions) game.act(HERO, action);
      game.hold(HERO, buttons);
      game.step();
    }
    this.counts.damageTaken += Math.max(0, healthBefore - (hero?.health ?? 0));
    if (healthBefore > 0 && hero?.health === 0) this.counts.deaths++;
    this.senses.observe(this.game, this.step);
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
    this.game.join(HERO);
    this.counts.reloads++;
    this.compare("came back changed", before, this.game);
    for (const note of this.save.live.notes) this.differences.push(`step ${this.step}: ${note}`);

    const [was, is] = [before.character(HERO), this.game.character(HERO)];
    // The passage's marker starts again on a reload, so the same input has another outcome there.
    this.twin = was && is ? before : undefined;
    if (was && is) carryOver(was, is);
    this.senses.observe(this.game, this.step);
  }

  private compare(how: string, expected: LocalGame, actual: LocalGame): void {
    for (const { path, ...change } of diff(expected.capture(), actual.capture())) {
      this.differences.push(
        `step ${this.step}: ${path.join(".")} ${how}: ${JSON.stringify(change)}`,
      );
    }
  }

  private result() {
    const { winTier, kills, questsCompleted, bossesDefeated } = this.senses.state.world;
    const { reloads, doorReloads, deaths, damageTaken } = this.counts;
    return {
      won: this.game.world.completed,
      tier: winTier || null,
      reloads,
      differences: this.differences.length,
      doorReloads,
      randomReloads: reloads - doorReloads,
      playSeconds: this.seconds,
      deaths,
      damageTaken,
      kills,
      bosses: bossesDefeated.length,
      quests: questsCompleted,
      buttonChangesPerSecond: Math.round((10 * this.buttonChanges) / this.seconds) / 10,
    };
  }
}

async function openSaves(folder: string) {
  return new Saves({ store: await openFileStore(folder), definition: ascentSave });
}

/** The player has not let go of the buttons. */
function carryOver(was: Character, is: Character): void {
  is.body.held = was.body.held;
}
