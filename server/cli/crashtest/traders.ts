import type { BotParty } from "../../../client/bot/index.ts";
import type { GameSession } from "../../../client/net/session.ts";
import { stepsIn } from "../../../shared/movement/units.ts";
import type { Random } from "../../../shared/random.ts";
import type { Game } from "../../game/game.ts";
import { take } from "../../game/inventory/carrying.ts";
import { createItem } from "../../game/inventory/item.ts";
import type { Progress } from "./judge.ts";
import { Witnesses } from "./witnesses.ts";

const STACK = 99;
const KEEPSAKES_EACH = 49;
const MOVES_PER_STEP = 1 / 6;
const SAVES_PER_STEP = 1 / stepsIn(1);

type Stack = { kind: string; quantity: number };
/** Where these two stand, gold is no more made or used up than a keepsake is. */
const isCounted = ({ kind }: Stack) => kind === "INERT" || kind === "GOLD";
const keepsakesIn = (stacks: Iterable<Stack> = []) =>
  [...stacks].reduce((sum, stack) => sum + (isCounted(stack) ? stack.quantity : 0), 0);
const heldBy = (session: GameSession | undefined) =>
  keepsakesIn(session?.sheet?.slots) + (session?.sheet?.gold ?? 0);

/** No rule makes or uses up a keepsake, so any change in their number is the crash's doing. */
export function endow({ world }: Game): void {
  const keepsakes = createItem({ kind: "INERT", quantity: KEEPSAKES_EACH });
  for (const character of world.online) {
    take(character, { ...keepsakes, maxQuantity: STACK }, world);
    // As after a drop, nothing is picked up by touch, so items lie on the ground for a while.
    character.droppedAtX = character.body.x;
  }
}

/** Two bots who stand together and pass keepsakes and gold, one way from each start to the next kill. */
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
    const [id] = [...(stage?.pickups ?? [])].find(([, pickup]) => isCounted(pickup)) ?? [];
    if (session === this.giver) {
      const givesGold = !slot || (sheet?.gold && this.random.chance(0.5));
      void session.act(
        givesGold ? { type: "dropGold", quantity: 1 } : { type: "drop", slot, quantity: 1 },
      );
    }
    if (session !== this.giver && id) void session.act({ type: "pickUp", id });
  }
}
