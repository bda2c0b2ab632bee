// What one address and one game may take of the server. Work on a save is counted in the bytes of
// that save, which is what its time, memory and disk all follow.
import { setTimeout as delay } from "node:timers/promises";
import QuickLRU from "quick-lru";
import { Allowance } from "./allowance.ts";

const KB = 1024;
const MB = 1024 * KB;
const REMEMBERED = 20_000;

/** Each allowance is what may be taken at once, then what may be taken each second. */
export const SHARES = {
  playerRequests: [150, 30],
  addressRequests: [2000, 1000],
  addressPlayers: 256,
  gameBytes: [8 * MB, 64 * KB],
  addressBytes: [32 * MB, 256 * KB],
  /** Keeps the work that an address is allowed from falling between two ticks. */
  addressPace: [256 * KB, 2 * MB],
} as const;

/** About the size of a save. Only its party and its ground can make it much larger than a new one. */
export function bytesOf(summary?: { characters: object; groundItems?: number } | null): number {
  const characters = Object.keys(summary?.characters ?? {}).length;
  return 8 * KB + 4 * KB * characters + 200 * (summary?.groundItems ?? 0);
}

export class AddressShare {
  players = 0;
  readonly maxPlayers: number;
  readonly requests: Allowance | undefined;
  readonly bytes: Allowance | undefined;
  private readonly pace: Allowance;
  private lastUpload: Promise<unknown> = Promise.resolve();

  /** `scale` multiplies every limit. An address that is not limited is still paced. */
  constructor(scale: number, isLimited: boolean) {
    const scaled = ([atOnce, perSecond]: readonly [number, number]) =>
      new Allowance(atOnce * scale, perSecond * scale);
    this.pace = scaled(SHARES.addressPace);
    this.maxPlayers = isLimited ? Math.floor(SHARES.addressPlayers * scale) : Infinity;
    this.requests = isLimited ? scaled(SHARES.addressRequests) : undefined;
    this.bytes = isLimited ? scaled(SHARES.addressBytes) : undefined;
  }

  /** Resolves when work on so many bytes may begin. */
  async turnFor(bytes: number): Promise<void> {
    const waitMs = this.pace.overdraw(bytes);
    if (waitMs > 0) await delay(waitMs);
  }

  /** One at a time, so that an address has only one file in memory. */
  upload<Result>(receive: () => Promise<Result>): Promise<Result> {
    const received = this.lastUpload.then(receive);
    this.lastUpload = Promise.allSettled([received]).then(() => undefined);
    return received;
  }
}

export class GameShare {
  readonly saves = new Allowance(...SHARES.gameBytes);
  /** Apart from the saves, so that no member can keep the owner from loading. */
  readonly loads = new Allowance(...SHARES.gameBytes);
}

export class Shares {
  private readonly addresses = new QuickLRU<string, AddressShare>({ maxSize: REMEMBERED });
  private readonly games = new QuickLRU<string, GameShare>({ maxSize: REMEMBERED });
  private readonly ownMachine: AddressShare;

  constructor(private readonly addressScale = 1) {
    this.ownMachine = new AddressShare(addressScale, false);
  }

  /** The server's own machine has no address. */
  ofAddress(address: string | undefined): AddressShare {
    if (address === undefined) return this.ownMachine;
    return remembered(this.addresses, address, () => new AddressShare(this.addressScale, true));
  }

  ofGame(id: string): GameShare {
    return remembered(this.games, id, () => new GameShare());
  }
}

function remembered<Share>(shares: Map<string, Share>, key: string, create: () => Share): Share {
  const share = shares.get(key) ?? create();
  shares.set(key, share);
  return share;
}
