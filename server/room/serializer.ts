import { type Client, Protocol, SchemaSerializer } from "@colyseus/core";
import type { GameState } from "../../shared/protocol/state/game.ts";
import type { Player } from "./player.ts";

/** Holds a level at the ground-item limit many times over. */
const SCRATCH_BYTES = 2 * 1024 * 1024;
// Encoding is synchronous and every client is sent a copy, so all rooms can share one buffer.
const scratch = new Uint8Array(SCRATCH_BYTES);

/** Colyseus's wire format from one large buffer, which no level outgrows and no room pays for. */
export class GameSerializer extends SchemaSerializer<GameState> {
  beforeFullState: (() => void) | undefined;

  override reset(state: GameState): void {
    super.reset(state);
    this.encoder.sharedBuffer = scratch;
    this.fullEncodeBuffer = scratch;
  }

  override getFullState(client?: Client): Uint8Array {
    this.beforeFullState?.();
    this.needFullEncode = true;
    scratch[0] = Protocol.ROOM_STATE;
    return super.getFullState(client).slice();
  }

  get hasChanges(): boolean {
    return this.encoder.hasChanges;
  }

  /** Each player's part is written straight after the shared part, over the last player's. */
  sendWithPatch(players: readonly Player[], step: number): void {
    const { encoder } = this;
    const cursor = { offset: 1 };
    scratch[0] = Protocol.ROOM_STATE_PATCH;
    encoder.encode(cursor);
    const sharedEnd = cursor.offset;
    for (const player of players) {
      if (!player.hasState) continue;
      const { view } = player;
      cursor.offset = sharedEnd;
      const gainsOrLoses = view.changes.size > 0;
      const patch = gainsOrLoses
        ? encoder.encodeView(view, sharedEnd, cursor)
        : encoder.encode(cursor, view);
      player.sendTick(step, patch.length > 1 ? patch : undefined);
    }
    encoder.discardChanges();
  }
}
