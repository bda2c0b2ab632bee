import { type Client, Protocol, SchemaSerializer } from "@colyseus/core";
import type { GameState } from "../../shared/protocol/state/game.ts";

/** Holds four views of a level at the ground-item limit, several times over. */
const SCRATCH_BYTES = 2 * 1024 * 1024;
// Encoding is synchronous and every client is sent a copy, so all rooms can share one buffer.
const scratch = new Uint8Array(SCRATCH_BYTES);

/** Colyseus's serializer on one large buffer, which no level outgrows and no room pays for. */
export class GameSerializer extends SchemaSerializer<GameState> {
  override reset(state: GameState): void {
    super.reset(state);
    this.encoder.sharedBuffer = scratch;
    this.fullEncodeBuffer = scratch;
  }

  override getFullState(client?: Client): Uint8Array {
    this.needFullEncode = true;
    scratch[0] = Protocol.ROOM_STATE;
    return super.getFullState(client);
  }
}
