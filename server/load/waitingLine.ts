/** The front of the line asks often, and the back seldom, so that waiting costs the server little. */
const ASK_AGAIN_MS = { front: 500, perPosition: 40, most: 8000 };
/** A party that is this late to ask again has left. */
const PATIENCE_MS = 4000;
const EAGER_MS = 250;

export interface Wait {
  /** Counted from 1. */
  position: number;
  retryAfterMs: number;
  /** Whether this player asked again far sooner than any page does. */
  isEager: boolean;
}

interface Ticket {
  position: number;
  isNewcomer: boolean;
  expiresAtMs: number;
  /** When each member who is waiting last asked. */
  askedAtMs: Map<string, number>;
}

/** The games whose players are waiting to open them, first come first. */
export class WaitingLine {
  private readonly tickets = new Map<string, Ticket>();

  get length(): number {
    return this.tickets.size;
  }

  /** For a game that is not in line, the position that it would get. */
  positionOf(gameId: string): number {
    return this.tickets.get(gameId)?.position ?? this.length + 1;
  }

  hasNewcomer(gameId: string, player: string): boolean {
    const ticket = this.tickets.get(gameId);
    return ticket?.isNewcomer === true && ticket.askedAtMs.has(player);
  }

  /** Joins the line, or keeps the game's place in it. */
  wait(gameId: string, player: string, isNewcomer: boolean): Wait {
    const nowMs = performance.now();
    const position = this.positionOf(gameId);
    const { front, perPosition, most } = ASK_AGAIN_MS;
    const retryAfterMs = Math.min(most, front + perPosition * position);
    const askedAtMs = this.tickets.get(gameId)?.askedAtMs ?? new Map<string, number>();
    const isEager = nowMs - (askedAtMs.get(player) ?? -Infinity) < EAGER_MS;
    askedAtMs.set(player, nowMs);
    const expiresAtMs = nowMs + retryAfterMs + PATIENCE_MS;
    this.tickets.set(gameId, { position, isNewcomer, expiresAtMs, askedAtMs });
    return { position, retryAfterMs, isEager };
  }

  leave(gameId: string): void {
    this.tickets.delete(gameId);
  }

  /** Closes the gaps of those who got in or went away. */
  moveUp(): void {
    const nowMs = performance.now();
    let position = 0;
    for (const [gameId, ticket] of this.tickets) {
      if (ticket.expiresAtMs < nowMs) this.tickets.delete(gameId);
      else ticket.position = ++position;
    }
  }
}
