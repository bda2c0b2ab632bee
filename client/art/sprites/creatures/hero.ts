import { type Body, figure, type Pose } from "../parts/figure.ts";
import { bareArms } from "../parts/mortal.ts";
import { braced, breathing, flinching, lunging, running } from "../parts/poses.ts";
import { draw, mirror, recolour, shift, turn } from "../picture.ts";
import { polygon } from "../shapes.ts";
import { loop, once, sprite, still } from "../sprite.ts";

const body: Body = {
  head: draw(
    -8,
    -27,
    `
    .....11111...
    ...111222211.
    ..12222222222
    .122233333332
    .1223.4445...
    1223.4W4555..
    123.44455555.
    23..455666665
    3...556SSkSSk
    ....556SSkSSk
    ....6556SSSSs
    .....655ssss.`,
  ),
  torso: draw(
    -4,
    -15,
    `
    .222222.
    .352225.
    .644445.
    .654455.
    .665556.
    .mnn4nm.
    .212212.
    32122123
    3.3.33.3`,
  ),
  arms: bareArms,
  legs: { ramp: "SSs", width: 2, root: "2,-7", end: draw(-1, -2, "45. 56. nnN") },
};

const fromBehind: Body = {
  ...body,
  head: draw(
    -4,
    -26,
    `
    ...11...
    ..1122..
    ..1222..
    .442255.
    4W412556
    44512556
    45522556
    55523566
    65523566
    .665366.
    ..ssss..`,
  ),
  torso: draw(
    -4,
    -15,
    `
    .111122.
    .122222.
    .122322.
    .122322.
    11223223
    12223223
    12232223
    22332233`,
  ),
  arms: { ...body.arms, root: "4,-13" },
  legs: { ramp: "SSs", width: 2, root: "2,-7", end: draw(-1, -2, "45 56 nn") },
};

const cape = (hem: string) => polygon("223", `-1,-15 -4,-15 ${hem} -1,-9`);
const hanging = [cape("-7,-13 -9,-5 -4,-5"), cape("-7,-13 -10,-6 -4,-5")];
const streaming = [
  cape("-8,-14 -12,-12 -10,-9 -6,-9"),
  cape("-8,-15 -12,-15 -11,-11 -6,-10"),
  cape("-8,-13 -13,-13 -10,-10 -6,-8"),
];
const billowing = [cape("-8,-17 -11,-20 -11,-14 -6,-10"), cape("-8,-16 -12,-18 -10,-12 -6,-10")];

const pose = (changes: Pose) => figure(body, { behind: hanging[0], ...changes });
const wincing = { ...body, head: recolour(body.head, "k", "z") };

const reaching = figure(fromBehind, {
  leadArm: "2,-3 2,-7",
  rearArm: "-2,1 -2,-2",
  leadLeg: "0,-4 0,-1",
  rearLeg: "-2,-6 -1,-4",
}).picture;

// Low poses hide the chest behind the helmet, to fit a gap one tile high.
const ducking: Body = { ...body, torso: body.torso.filter(({ y }) => y < -10) };

/** Inks 1 to 3 are the crest and cape, 4 to 6 the armour. */
export const hero = sprite(
  {
    idle: loop(
      4,
      breathing.map((breath, step) => pose({ ...breath, behind: hanging[step >> 1] })),
    ),
    run: loop(
      14,
      running.map((stride, step) =>
        pose({
          ...stride,
          leadArm: step % 5 < 2 ? "1,3 2,3" : "2,2 4,2",
          behind: streaming[step % 3],
        }),
      ),
    ),
    jump: still(
      pose({
        leadArm: "2,1 4,-1",
        rearArm: "-2,2 -3,4",
        leadLeg: "3,-6 2,-4",
        rearLeg: "0,-4 -2,-1",
      }),
    ),
    fall: loop(
      10,
      billowing.map((behind) =>
        pose({
          leadArm: "2,0 4,-1",
          rearArm: "-3,0 -4,-2",
          leadLeg: "2,-4 2,-1",
          rearLeg: "0,-4 -3,-3",
          behind,
        }),
      ),
    ),
    climb: loop(6, [reaching, mirror(reaching)]),
    crouch: still(
      figure(ducking, {
        torso: "0,8",
        head: "1,2",
        leadArm: "2,2 4,1",
        rearArm: "-1,1 0,2",
        leadLeg: "3,-3 2,-1",
        rearLeg: "1,-2 -2,-1",
        behind: polygon("223", "-1,-15 -5,-14 -8,-9 -1,-9"),
      }),
    ),
    slide: still(
      figure(ducking, {
        torso: "-2,9",
        head: "-2,1",
        leadArm: "2,0 4,-2",
        rearArm: "-2,1 -4,2",
        leadLeg: "3,-3 7,-2",
        rearLeg: "3,-1 6,-1",
        behind: shift(streaming[1] ?? [], 0, -1),
      }),
    ),
    dash: loop(
      18,
      streaming.map((behind) =>
        pose({
          ...lunging,
          torso: "3,2",
          head: "2,0",
          leadLeg: "4,-4 1,-2",
          rearLeg: "-1,-3 -5,-4",
          weaponQuarters: 0,
          behind,
        }),
      ),
    ),
    hurt: still(figure(wincing, { ...flinching, behind: hanging[1] })),
    dead: once(7, [
      figure(wincing, flinching).picture,
      figure(wincing, {
        torso: "-1,4",
        head: "1,1",
        leadArm: "1,2 1,4",
        leadLeg: "3,-2 -1,-1",
        rearLeg: "2,-1 -2,-1",
      }).picture,
      shift(
        turn(figure(wincing, { leadArm: "0,2 0,4", rearArm: "0,2 1,4" }).picture, 3),
        12,
        -5,
      ).filter(({ y }) => y < 1),
    ]),
    attack: once(16, [
      pose({
        ...braced,
        torso: "-1,0",
        rearArm: "-3,-1 -3,-4",
        weaponHand: "rear",
        weaponQuarters: 3,
      }),
      pose({ ...lunging, leadArm: "3,-1 4,-3", weaponQuarters: 0, behind: streaming[0] }),
      pose({ ...lunging, leadArm: "3,0 5,0", behind: streaming[1] }),
      pose({ ...lunging, torso: "1,1", leadArm: "2,1 4,1", behind: hanging[1] }),
    ]),
    shoot: once(12, [
      pose({ ...braced, leadArm: "3,0 5,0", rearArm: "1,1 5,0" }),
      pose({ ...braced, torso: "-1,0", leadArm: "3,0 5,0", rearArm: "-3,0 -4,-2" }),
      pose({ ...braced, leadArm: "3,1 5,1", behind: hanging[1] }),
    ]),
  },
  ["RrqYyo", "BbdYyo", "GgfYyo", "YyoWwu"],
);

/** The model for statues. */
export const spearman = figure(
  { ...body, weapon: draw(-1, -21, `.4. .4. 445 456 ${".5. ".repeat(26)}`) },
  { leadArm: "2,3 5,3", behind: hanging[0] },
).picture;
