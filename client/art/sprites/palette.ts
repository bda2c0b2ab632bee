/**
 * One letter per colour, as 0xRRGGBB. Each line is a ramp from light to dark; light falls from the
 * top left. The digits 1 to 9 are not colours: a sprite's variant says which letter each stands for.
 */
// biome-ignore format: one ramp a line
export const palette: Readonly<Record<string, number>> = {
  H: 0x7b7396, h: 0x544b70, K: 0x372f4d, k: 0x170f22, // charcoal, down to the outline
  W: 0xffffff, w: 0xd5dbe8, v: 0x9aa3bf, u: 0x646b8c, // steel and marble
  S: 0xffd9ae, s: 0xeaa878, z: 0xb66e52, // skin
  I: 0xfaf3dc, i: 0xd9c9a3, j: 0x9c8670, // bone and linen
  Y: 0xffe98a, y: 0xf0b03a, o: 0xb06c24, // gold
  N: 0xc48a52, n: 0x8f5733, m: 0x5a3327, // wood, leather and fur
  R: 0xff7a66, r: 0xd9323c, q: 0x8c1c3a, // red
  B: 0x7cc0ff, b: 0x3a74e0, d: 0x27409a, // blue
  G: 0xa8e66a, g: 0x48ab4c, f: 0x23664a, // green
  P: 0xdc9cf5, p: 0x9a55d1, l: 0x5c3196, // purple
  C: 0xd2fbff, c: 0x5fdce8, t: 0x2a92ad, // teal
  F: 0xfff7c2, E: 0xffa22e, e: 0xf05a24, // flame
  O: 0xb8c48a, a: 0x7f9460, x: 0x4f6148, // olive
};

export const outlineInk = "k";
