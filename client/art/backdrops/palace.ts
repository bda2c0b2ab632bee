import { grain, PERIOD } from "../noise.ts";
import { pattern, type Ramp, toneOf } from "../pixels.ts";
import { column, shaft, slab, temple } from "./buildings.ts";
import { cloud, cloudBank, disc, sky } from "./landforms.ts";
import { LAYER_HEIGHT, Layer } from "./layer.ts";

const FRIEZE = ["11111.", "1...1.", "1.1.1.", "1.111.", "1.....", "111111"];

function colonnade(layer: Layer, count: number, top: number, floor: number, ramp: Ramp): void {
  const span = PERIOD / count;
  for (let index = 0; index < count; index++)
    column(layer, index * span, top, floor, span / 6, ramp);
  layer.fill(0, floor, PERIOD, LAYER_HEIGHT - floor, ramp[0]);
  for (const step of [0, 1, 2]) slab(layer, 0, floor + step * 5, PERIOD, 4, ramp);
  layer.fill(0, 0, PERIOD, top, ramp[0]);
  slab(layer, 0, top - 16, PERIOD, 16, ramp);
  layer.shade(0, top - 11, PERIOD - 2, FRIEZE.length, pattern(FRIEZE, { 1: 0x74603f }));
}

/** A curtain hung in a swag between two columns. */
function drape(layer: Layer, x: number, top: number, width: number): void {
  layer.shade(x, top, width, 40, (across, down) => {
    const sag = 6 + Math.sin((across / width) * Math.PI) * 26;
    if (down > sag) return undefined;
    if (down > sag - 2) return 0x74603f;
    return toneOf([0x2c1a44, 0x3c2052, 0x4e285e], ((down / sag) * 10) % 3);
  });
}

export function palace(): Layer[] {
  const night = sky([0x14143a, 0x232458, 0x3e3a7c, 0x6a5494, 0x8c6a9c]);
  for (let star = 0; star < 90; star++) {
    const [x, y] = [grain(star, 1) * PERIOD, 4 + grain(star, 2) * 170];
    night.fill(x, y, 1, 1, star % 4 ? 0x7478b8 : 0xd8dcff);
  }
  disc(night, 330, 116, 27, 0x4a4888);
  disc(night, 330, 116, 20, 0xb8b8e0);
  for (const [x, y, radius] of [
    [324, 110, 5],
    [337, 122, 4],
    [336, 107, 2],
  ] as const) {
    disc(night, x, y, radius, 0xa0a0d0);
  }

  const storm = new Layer(0.04, 7);
  for (const [x, base, width] of [
    [0, 122, 120],
    [170, 100, 90],
    [290, 146, 110],
    [410, 96, 70],
  ] as const) {
    cloud(storm, x, base, width, [0x4c4684, 0x35346c, 0x2b2b60]);
  }

  const towers = new Layer(0.09);
  const distant: Ramp = [0x8c6c58, 0x44427c, 0x52508c, 0x6a66a2];
  for (const [x, ground, unit] of [
    [70, 200, 4],
    [230, 214, 3],
    [400, 190, 5],
  ] as const) {
    shaft(towers, x, ground, LAYER_HEIGHT, unit * 16, [0x38366e, 0x3e3c76, 0x44427c, 0x52508c]);
    temple(towers, x, ground, unit, distant);
  }
  cloudBank(towers, 206, 4, [0x3a3872, 0x4c4684, 0x7466a4]);

  const hall = new Layer(0.3);
  for (let bay = 0; bay < 4; bay++) drape(hall, bay * 128, 58, 128);
  colonnade(hall, 4, 58, 268, [0x17183a, 0x20224a, 0x2c2f5e, 0x3d4176]);
  return [night, storm, towers, hall];
}
