import { outlined, type Picture, shift, stack } from "../picture.ts";
import { aboveGround, points, type Ramp, stroke } from "../shapes.ts";

/** "knee foot" from the ground below the hip, through one stride. */
const stride = ["3,-7 5,-1", "1,-6 1,-1", "-1,-6 -3,-1", "-3,-7 -6,-3", "1,-7 -2,-4", "5,-9 4,-4"];

export const planted = "-1,-6 0,-1";
export const pawing = "6,-14 6,-9";

/** The legs in the order far hind, far fore, near hind, near fore. */
export const standingLegs = [planted, planted, planted, planted];

export const trottingLegs = stride.map((_, step) =>
  [3, 0, 0, 3].map((lag) => stride[(step + lag) % stride.length] ?? planted),
);

export const gallopingLegs = stride.map((_, step) =>
  [4, 1, 3, 0].map((lag) => stride[(step + lag) % stride.length] ?? planted),
);

interface Beast {
  readonly hips: string;
  readonly ramps: readonly [far: Ramp, near: Ramp];
  readonly width: number;
  readonly foot: Picture;
}

/** Stands a trunk on four legs, the near pair merging into it. */
export function onFourLegs(beast: Beast, trunk: Picture, legs: readonly string[]): Picture {
  const drawn = points(beast.hips).map((hip, index) => {
    const joints = points(legs[index] ?? planted).map(({ x, y }) => ({ x: hip.x + x, y }));
    const foot = joints.at(-1) ?? hip;
    const leg = stroke(
      beast.ramps[index < 2 ? 0 : 1],
      [hip, ...joints],
      beast.width,
      beast.width / 3,
    );
    return aboveGround(stack(leg, shift(beast.foot, foot.x, foot.y)));
  });
  return stack(outlined(stack(...drawn.slice(0, 2))), outlined(stack(trunk, ...drawn.slice(2))));
}
