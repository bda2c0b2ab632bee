import { flight } from "../parts/flight.ts";
import { draw, stack } from "../picture.ts";
import { sprite } from "../sprite.ts";

const body = draw(
  -4,
  -13,
  "..CCCC.. .CWWWCC. CWWWWWCc CWWdWWdc CWWdWWdc CCWWWWCc cCCCtCCc cCCCCCcc",
);
const trailing = (tail: string) => stack(body, draw(-7, -5, tail));

export const Spirit = sprite(
  flight(
    trailing("c..cCCCcct tccCCccct. .ttcctt..."),
    trailing("...cCCCcct ..ccCccct. ctcctt...."),
    trailing("...cCCCcct ...cCccct. ..ccctt... .ct......."),
  ),
);
