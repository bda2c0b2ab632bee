import type { BotParty } from "../../../client/bot/index.ts";
import type { GameSession } from "../../../client/net/session.ts";
import { stepsIn } from "../../../shared/movement/units.ts";
import type { Random } from "../../../shared/random.ts";
import { openFileStore, Saves } from "../../durable/index.ts";
import { Game } from "../../game/game.ts";
import { take } from "../../game/inventory/carrying.ts";
import { createItem } from "../../game/inventory/item.ts";
import { ascentSave } from "../../game/save.ts";
import type { Progress } from "./judge.ts";
import { Witnesses } from "./witnesses.ts";

const STACK = 99;
const KEEPSAKES_EACH = 49;
const MOVES_PER_STEP = 1 / 6;
const SAVES_PER_STEP = 1 / stepsIn(1);

type Stack = { kind: string; quantity: number };
const keepsakesIn = (stacks: Iterable<Stack> = []) =>
  [...stacks].reduce((sum, { kind, quantity }) => sum + (kind === "INERT" ? quantity : 0), 0);
const heldBy = (session: GameSession | undefined) => keepsakesIn(session?.sheet?.slots);

/**
 * Puts keepsakes in the packs of a game that is not being served. No rule makes or uses up a
 * keepsake, so any change in their number is the crash's doing.
 */
export async function endow(folder: string, gameId: string, memberIds: string[]): Promise<void> {
  const saves = new Saves({ store: await openFileStore(folder), definition: ascentSave });
  try {
    const game = new Game(ascentSave.restore((await saves.read(gameId)).document));
    const keepsakes = createItem({ kind: "INERT", quantity: KEEPSAKES_EACH });
    for (const memberId of memberIds) game.tick([{ type: "join", memberId }], 0);
    for (const character of game.world.online) {
      take(character, { ...keepsakes, maxQuantity: STACK }, game.world);
      // As after a drop, nothing is picked up by touch, so items lie on the ground for a while.
      character.droppedAtX = character.body.x;
    }
    await saves.replace(gameId, game.capture());
  } finally {
    await saves.close();
  }
}

/** Two bots who stand together and pass keepsakes, one way from each start to the next kill. */
export class Traders extends Witnesses {
  private giver: GameSession | undefined;

  constructor(
    party: BotParty,
    private readonly random: Random,
    /** Those who never save show what the autosave alone keeps. */
    private readonly savesByHand: boolean,
  ) {
    super(party);
  }

  override play(): void {
    this.giver = this.sessions.toSorted((a, b) => heldBy(b) - heldBy(a))[0];
    super.play();
  }

  buttonsFor(session: GameSession): () => number {
    return () => {
      if (!this.isPlaying) return 0;
      if (this.random.chance(MOVES_PER_STEP)) this.trade(session);
      if (this.savesByHand && this.random.chance(SAVES_PER_STEP)) void this.save(session);
      return 0;
    };
  }

  protected progress(): Progress {
    const taker = this.sessions.find((session) => session !== this.giver);
    return { given: STACK - heldBy(this.giver), taken: heldBy(taker) };
  }

  protected keepsakes(): number {
    const lying = keepsakesIn(this.sessions[0]?.stage?.pickups.values());
    return this.sessions.reduce((sum, session) => sum + heldBy(session), lying);
  }

  private trade(session: GameSession): void {
    const { sheet, stage } = session;
    const slot = (sheet?.slots.findIndex(({ kind }) => kind === "INERT") ?? -1) + 1;
    const [id] = [...(stage?.pickups ?? [])].find(([, { kind }]) => kind === "INERT") ?? [];
    if (session === this.giver && slot) void session.act({ type: "drop", slot, quantity: 1 });
    if (session !== this.giver && id) void session.act({ type: "pickUp", id });
  }
}
