import { type Body, figure, type Pose } from "../parts/figure.ts";
import { breathing, flinching, telegraph } from "../parts/poses.ts";
import {
  draw,
  mirror,
  outlined,
  type Picture,
  recolour,
  shift,
  stack,
  symmetric,
} from "../picture.ts";
import { aboveGround, point, points, stroke } from "../shapes.ts";
import { loop, once, repainted, sprite, still } from "../sprite.ts";

const face = draw(
  -4,
  -29,
  `
  .fggggff.
  fyYYrYYyf
  ffkkIIIkk
  fOIYkIkYI
  fOIYkIkYI
  faOIIIIIO
  .faOqqqO.
  ..faOWO..`,
);
const snakeHead = draw(-1, -1, "GkG. gggr");

/** Each snake sways against its neighbours; `spread` stands them on end. */
function snakes(step: number, spread: number): Picture {
  const bodies = points("-8,-24 -8,-30 -4,-34 2,-35 7,-31").map((rest, index) => {
    const sway = (step + index) % 2;
    const tip = { x: rest.x + Math.sign(rest.x) * spread, y: rest.y - spread + sway };
    const bend = { x: Math.round(rest.x * 0.6), y: Math.round((rest.y - 26) / 2) + 1 };
    const head = shift(rest.x < 0 ? mirror(snakeHead) : snakeHead, tip.x, tip.y);
    return stack(stroke("Ggf", [{ x: 0, y: -27 }, bend, tip], 2), head);
  });
  return stack(...bodies);
}

const body: Body = {
  head: face,
  torso: draw(-3, -21, ".aOOa. OyYYyO pPppPp pPpPpl lPppll .pppl. yYYYyo pPpppl"),
  arms: { ramp: "IOO", width: 2, root: "4,-19", end: draw(-1, -1, "II OO") },
};

function gorgon(headgear: Picture, pose: Pose, step: number, glare = false): Picture {
  const wave = [0, 1, 2, 1][step % 4] ?? 0;
  const coil = `${point(pose.torso ?? "0,0").x},-13 2,-8 2,-4 -3,-3 -8,${-3 - wave} -12,${-4 + wave} -15,-5 ${-16 + wave},-10`;
  const tail = stack(
    aboveGround(stroke("Ggf", coil, 7, 2)),
    draw(1, -12, "YY.. yyy. .YYY .yyy .YYY .yyy .YYY yyy. YY.."),
    draw(-8, -4, "f..f..f .f..f.."),
  );
  const head = stack(
    snakes(step, glare ? 2 : 0),
    glare ? recolour(face, "Y", "r") : face,
    headgear,
  );
  return stack(outlined(tail), figure({ ...body, head }, pose).picture);
}

const gorgonWearing = (headgear: Picture) =>
  sprite({
    idle: loop(
      4,
      breathing.map((breath, step) => gorgon(headgear, breath, step)),
    ),
    move: loop(
      8,
      breathing.map((breath, step) =>
        gorgon(headgear, { ...breath, torso: `1,${step >> 1}` }, step),
      ),
    ),
    windup: telegraph(
      gorgon(headgear, { torso: "-1,-1", leadArm: "3,0 5,-3", rearArm: "-3,0 -5,-3" }, 0, true),
      8,
      -27,
    ),
    attack: once(10, [
      gorgon(
        headgear,
        { torso: "3,1", head: "2,1", leadArm: "3,1 7,1", rearArm: "-3,1 -5,3" },
        1,
        true,
      ),
      gorgon(headgear, { torso: "2,1", head: "1,0", leadArm: "3,2 6,3" }, 2, true),
    ]),
    hurt: still(gorgon(headgear, flinching, 2)),
  });

const crown = draw(-4, -34, "Y...Y...Y Y..YrY..Y YY.YYY.YY YYYYYYYYy yyyyyyyyo");
const plumedHelm = draw(
  -5,
  -37,
  "..RRRRr.... .RRrrrrr... Rrq.vv..... rq..vv..... q..vwwv.... ..vwWwwv... .vwwwwwvv.. .vwvvvvvvu. .vv......u.",
);
const wings = symmetric(draw(-11, -33, "W...... WW..... WwW.... .WwWW.. .wWwwW. ..wwvww ....vv."));
const horns = symmetric(draw(-7, -36, "I... I... Ii.. Ii.. .Iij .iij ..jj"));

// The scales' three shades, and then the robe's.
const GORGON_INKS = "GgfPpl";

export const medusa = gorgonWearing([]);
export const queenMedusa = repainted(gorgonWearing(crown), GORGON_INKS, "GgfRrq");
export const stheno = repainted(gorgonWearing(plumedHelm), GORGON_INKS, "Eeqwvu");
export const euryale = repainted(gorgonWearing(wings), GORGON_INKS, "BbdWwv");
export const echidna = repainted(gorgonWearing(horns), GORGON_INKS, "PplGgf");
