import { flight } from "../parts/flight.ts";
import { draw, type Picture, stack, symmetric } from "../picture.ts";
import { sprite } from "../sprite.ts";

const body = draw(-3, -11, "P.. PR. Ppp pYp pkp ppp lWl .lp .l.");
const winged = (wing: Picture) => symmetric(stack(wing, body));

export const Bat = sprite(
  flight(
    winged(draw(-9, -13, "PP.... lpP... llpP.. .llpP. .lllpP ..l.lp .....l")),
    winged(draw(-10, -9, "..PPP.. PPplpPP pllllll l.ll.ll")),
    winged(draw(-8, -7, "..PPP .Ppll Pplll pll.l pl... l....")),
  ),
);
