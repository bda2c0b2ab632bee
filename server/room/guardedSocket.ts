import { CloseCode } from "@colyseus/core";
import { WebSocket } from "ws";

/**
 * Colyseus decodes a message's header outside any `try`, so a cut-off one would stop the process.
 * Given to the transport as its socket class, this makes it that one client's disconnect.
 */
export class GuardedSocket extends WebSocket {
  override emit(event: string | symbol, ...values: unknown[]): boolean {
    if (event !== "message") return super.emit(event, ...values);
    try {
      return super.emit(event, ...values);
    } catch {
      this.close(CloseCode.WITH_ERROR, "Malformed message.");
      return true;
    }
  }
}
