// Nearly all that changes in a patch is where things are. A field each would cost eight bytes, and
// its encoding once per client. So a mover's `motion` is sent only when a client first sees it, and
// after that its stage's `moves` says how it changed, in about three bytes, written once.
//
// `moves` is a string, so that UTF-8 gives each number as few bytes as it needs. For each mover:
// its track times four plus two flags, the change in x, and then if flagged the change in y and the
// change in pose. It applies on every patch, also when it is the same as on the last.
const HAS_Y = 1;
const HAS_POSE = 2;
const TRACK_SHIFT = 2;
const COORDINATE = 0xfff;

export interface Mover {
  motion: number;
  /** Its number in `moves`, which a later mover may get once it is gone. */
  track: number;
}

/** Small changes of either sign become small numbers. Coordinates wrap. */
function fold(change: number): number {
  const signed = (change << 20) >> 20;
  return (signed << 1) ^ (signed >> 31);
}
const unfold = (code: number): number => (code >> 1) ^ -(code & 1);

export function writeMove(codes: number[], track: number, from: number, to: number): void {
  const y = fold((to >>> 8) - (from >>> 8));
  const pose = (to ^ from) & 0xff;
  codes.push((track << TRACK_SHIFT) | (y ? HAS_Y : 0) | (pose ? HAS_POSE : 0));
  codes.push(fold((to >>> 20) - (from >>> 20)));
  if (y) codes.push(y);
  if (pose) codes.push(pose);
}

/** `movers` are by track, and are those that the client had before this patch. */
export function applyMoves(moves: string, movers: readonly (Mover | undefined)[]): void {
  for (let at = 0; at < moves.length; ) {
    const head = moves.charCodeAt(at++);
    const x = unfold(moves.charCodeAt(at++));
    const y = head & HAS_Y ? unfold(moves.charCodeAt(at++)) : 0;
    const pose = head & HAS_POSE ? moves.charCodeAt(at++) : 0;
    const mover = movers[head >> TRACK_SHIFT];
    if (!mover) continue;
    const { motion } = mover;
    mover.motion =
      (((motion >>> 20) + x) << 20) |
      ((((motion >>> 8) + y) & COORDINATE) << 8) |
      ((motion & 0xff) ^ pose);
  }
}
