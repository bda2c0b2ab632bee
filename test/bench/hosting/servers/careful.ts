// Colyseus as an expert would write it on public APIs: input only when it changes, one timer that
// makes three steps and then patches, and a player's own body once a second.
import { STEPS_PER_SECOND } from "../../../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../../../shared/protocol/messages.ts";
import { StockRoom, serve } from "./stockRoom.ts";

class CarefulRoom extends StockRoom {
  start() {
    this.setFixedTimestep(() => {
      this.hosted.advanceOneTick();
      this.broadcastPatch();
    }, STEPS_PER_SECOND / STEPS_PER_TICK);
    this.patchRate = 0;
  }

  sendsBodiesAt(step) {
    return step % STEPS_PER_SECOND === 0;
  }
}

await serve(CarefulRoom);
