// Nearly all that changes in a tick is where things are. A schema field each would cost eight bytes,
// and its encoding once per client. So the schema says where a mover is when a client first sees it,
// and after that each tick says how it changed, in about three bytes.
//
// A move is a list of small numbers: the mover's track times four plus the kind of move, then what
// that kind names. A place or a pose is sent as its difference from the last. A hero's flair, which
// is its attack count and its auras, is sent whole.
const Kind = { x: 0, xy: 1, xyAndPose: 2, flair: 3 } as const;
const KINDS = 4;
const COORDINATE = 0xfff;

export interface Mover {
  motion: number;
  /** Its number in its stage's moves, which a later mover may get once it is gone. */
  track: number;
}

/** What else changes about a hero several times a second. */
export interface Flair {
  attack: number;
  auras: number;
}

/** Coordinates wrap. */
const shortestWay = (change: number): number => (change << 20) >> 20;

/** A pose's top bit is its facing. At the bottom, it leaves a turn a small number. */
const rotatedLeft = (byte: number): number => ((byte << 1) | (byte >> 7)) & 0xff;
const rotatedRight = (byte: number): number => ((byte >> 1) | (byte << 7)) & 0xff;

/** One tick's moves on one stage. */
export class MoveList {
  /** Only the first `length` count: the array is kept from tick to tick. */
  readonly numbers: number[] = [];
  length = 0;

  addMove(track: number, from: number, to: number): void {
    const y = shortestWay((to >>> 8) - (from >>> 8));
    const pose = rotatedLeft((to ^ from) & 0xff);
    this.add(track * KINDS + (pose ? Kind.xyAndPose : y ? Kind.xy : Kind.x));
    this.add(shortestWay((to >>> 20) - (from >>> 20)));
    if (y || pose) this.add(y);
    if (pose) this.add(pose);
  }

  addFlair(track: number, attack: number, auras: number): void {
    this.add(track * KINDS + Kind.flair);
    this.add(attack);
    this.add(auras);
  }

  private add(number: number): void {
    this.numbers[this.length++] = number;
  }
}

/** `movers` are by track, and are those that the client had before this tick. */
export function applyMoves(moves: readonly number[], movers: readonly Mover[]): void {
  let at = 0;
  const next = () => moves[at++] as number;
  while (at < moves.length) {
    const head = next();
    const kind = head % KINDS;
    const mover = movers[Math.floor(head / KINDS)] as Mover;
    if (kind === Kind.flair) {
      Object.assign(mover, { attack: next(), auras: next() } satisfies Flair);
      continue;
    }
    const { motion } = mover;
    const x = (motion >>> 20) + next();
    const y = (motion >>> 8) + (kind === Kind.x ? 0 : next());
    const pose = (motion & 0xff) ^ (kind === Kind.xyAndPose ? rotatedRight(next()) : 0);
    mover.motion = (x << 20) | ((y & COORDINATE) << 8) | pose;
  }
}
