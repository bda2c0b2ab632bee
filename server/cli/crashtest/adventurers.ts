import { type BotParty, Brain } from "../../../client/bot/index.ts";
import type { GameSession } from "../../../client/net/session.ts";
import type { Progress } from "./judge.ts";
import { Witnesses } from "./witnesses.ts";

const SAVE_EVERY_SECONDS = 4;

/** A party that plays the game itself: fights, loot, doors, shrines and deaths. */
export class Adventurers extends Witnesses {
  constructor(
    party: BotParty,
    private readonly seed: string,
  ) {
    super(party);
  }

  buttonsFor(session: GameSession): () => number {
    const number = this.sessions.indexOf(session);
    const brain = new Brain(
      session,
      { act: (action) => session.act(action), save: () => this.save(session) },
      {
        seed: `${this.seed} ${number}`,
        style: number % 2 === 0 ? "hasty" : "thorough",
        saveEverySeconds: SAVE_EVERY_SECONDS,
      },
    );
    return () => (this.isPlaying ? brain.buttons() : 0);
  }

  protected progress(): Progress {
    const world = this.sessions[0]?.state?.world;
    if (!world) return {};
    return {
      kills: world.kills,
      quests: world.questsCompleted,
      tortoises: world.tortoisesFound,
      shrines: world.litShrines.length,
      bosses: world.bossesDefeated.length,
    };
  }

  protected keepsakes(): number {
    return 0;
  }
}
