/** A fixed value from 0 to 1 for each pair of whole numbers, so the art is the same everywhere. */
export function grain(x: number, y: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 0x3c6e, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Every `swell` repeats after this many pixels, so that a backdrop can be laid end to end. */
export const PERIOD = 512;

/** A smooth curve from 0 to 1 with a bump about every `wavelength`, which must divide PERIOD. */
export function swell(x: number, wavelength: number, seed: number): number {
  const knots = PERIOD / wavelength;
  const knot = Math.floor(x / wavelength);
  const along = x / wavelength - knot;
  const share = along * along * (3 - 2 * along);
  return (
    grain(knot & (knots - 1), seed) * (1 - share) + grain((knot + 1) & (knots - 1), seed) * share
  );
}

/** A swell with smaller ones on top, like a skyline of rock. */
export const crags = (x: number, wavelength: number, seed: number): number =>
  swell(x, wavelength, seed) * 0.62 +
  swell(x, wavelength / 4, seed + 1) * 0.28 +
  swell(x, wavelength / 16, seed + 2) * 0.1;
