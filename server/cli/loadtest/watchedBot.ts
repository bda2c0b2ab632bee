import { Brain, type Personality } from "../../../client/bot/index.ts";
import type { Api } from "../../../client/net/api.ts";
import { GameSession } from "../../../client/net/session.ts";
import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import type { SheetState } from "../../../shared/protocol/state/sheet.ts";
import type { Tally } from "./tally.ts";

const belongingsOf = ({ slots, gold, shieldHeld, ballisticShieldHeld }: SheetState) =>
  slots.reduce((sum, { quantity }) => sum + quantity, gold + +shieldHeld + +ballisticShieldHeld);

/** A bot on a real session. What it counts, it has seen in the server's state and answers. */
export class WatchedBot {
  readonly session: GameSession;
  /** Resolves once it plays, or has been turned away for good. */
  readonly arrival: Promise<void>;
  private readonly brain: Brain;
  private held = 0;
  private before: ReturnType<WatchedBot["look"]>;

  constructor(
    api: Api,
    gameId: string,
    personality: Personality,
    private readonly tally: Tally,
  ) {
    const startedAtMs = performance.now();
    const session = new GameSession(api, gameId);
    this.session = session;
    const hands = { act: session.act.bind(session), save: () => this.save() };
    this.brain = new Brain(session, hands, personality);
    this.arrival = new Promise((resolve) => {
      session.on("status", (status) => status !== "reconnecting" && resolve());
    });
    session.on("tick", () => this.count());
    session.on("status", (status) => {
      const { ending, rejoins } = session;
      if (ending && ending.reason !== "left") tally.errors.push(ending.message);
      if (status !== "playing") return;
      this.before = undefined;
      this.countBytes();
      tally.counts[rejoins > 0 ? "rejoins" : "joined"]++;
      if (rejoins === 0) tally.timings.joinMs.push(performance.now() - startedAtMs);
    });
  }

  buttons = (): number => {
    const buttons = this.brain.buttons();
    this.tally.counts.playerSeconds += 1 / STEPS_PER_SECOND;
    if (buttons !== this.held) this.tally.counts.buttonChanges++;
    this.held = buttons;
    return buttons;
  };

  ping(): void {
    const sentAtMs = performance.now();
    this.session.room?.ping(() =>
      this.tally.timings.roundTripMs.push(performance.now() - sentAtMs),
    );
  }

  private countBytes(): void {
    const events = this.session.room?.connection.events;
    if (!events) return;
    const { onmessage } = events;
    events.onmessage = (event: MessageEvent<ArrayBuffer>) => {
      this.tally.counts.bytesDown += event.data.byteLength;
      onmessage?.(event);
    };
  }

  private async save(): Promise<void> {
    const { session, tally } = this;
    const { rejoins } = session;
    const startedAtMs = performance.now();
    const outcome = await session.save();
    if (outcome.ok) {
      tally.counts.saves++;
      tally.timings.saveMs.push(performance.now() - startedAtMs);
      return;
    }
    // The next tick tells whether a death or a lost connection explains the refusal.
    const stop = session.on("tick", () => {
      stop();
      const isExplained = session.rejoins > rejoins || session.member?.activity !== "playing";
      if (!isExplained) tally.errors.push(`A save failed: ${outcome.reason}`);
    });
  }

  private look() {
    const { state, member, sheet, stage } = this.session;
    if (!state || !member || !sheet) return undefined;
    return {
      level: member.level,
      isDead: member.activity === "dead",
      // The whole party sees each kill, so only its owner counts them.
      kills: member.owner ? state.world.kills : 0,
      belongings: belongingsOf(sheet),
      pickupsLying: stage?.pickups.size ?? 0,
    };
  }

  private count(): void {
    const { before } = this;
    const now = this.look();
    this.before = now;
    if (!before || !now) return;
    const { counts } = this.tally;
    counts.kills += now.kills - before.kills;
    if (now.isDead && !before.isDead) counts.deaths++;
    if (now.level !== before.level) counts.doors += Number(!before.isDead);
    else if (now.belongings > before.belongings && now.pickupsLying < before.pickupsLying) {
      counts.pickups++;
    }
  }
}
