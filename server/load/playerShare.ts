import type { Outcome } from "../../shared/protocol/actions.ts";
import { Allowance, spend } from "./allowance.ts";
import { type AddressShare, type GameShare, SHARES } from "./shares.ts";

const TOO_MANY_REQUESTS = `Over ${SHARES.playerRequests[1]} requests a second.`;
const BUSY_ADDRESS: Outcome = {
  ok: false,
  reason: "Too much is being asked from your address. Try again in a moment.",
};
const SAVING_TOO_OFTEN: Outcome = {
  ok: false,
  reason: "That is too many saves in a row. Your progress is still kept; try again in a moment.",
};

type Answer = Outcome | Promise<Outcome>;

/** What one connected player may ask of their room. */
export class PlayerShare {
  private readonly requests = new Allowance(...SHARES.playerRequests);
  private waitingSave: Promise<Outcome> | undefined;

  constructor(
    readonly address: AddressShare,
    private readonly game: GameShare,
    private readonly gameBytes: number,
    private readonly disconnect: (reason: string) => void,
  ) {}

  /** A refusal costs as much as most answers, so a player who floods the room is disconnected. */
  request(answer: () => Answer): Answer {
    if (!spend(1, this.requests)) {
      this.disconnect(TOO_MANY_REQUESTS);
      return { ok: false, reason: TOO_MANY_REQUESTS };
    }
    return spend(1, this.address.requests) ? answer() : BUSY_ADDRESS;
  }

  /** Requests that come while one waits for its turn share its checkpoint. */
  save(write: () => Answer): Answer {
    if (this.waitingSave) return this.waitingSave;
    if (!this.mayCheckpoint()) return SAVING_TOO_OFTEN;
    this.waitingSave = this.address.turnFor(this.gameBytes).then(() => {
      this.waitingSave = undefined;
      return write();
    });
    return this.waitingSave;
  }

  /** Counts one checkpoint against the game and the address, if both can bear it. */
  mayCheckpoint(): boolean {
    return spend(this.gameBytes, this.game.saves, this.address.bytes);
  }
}
