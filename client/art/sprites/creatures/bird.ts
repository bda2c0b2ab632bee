import { flight } from "../parts/flight.ts";
import { draw, stack } from "../picture.ts";
import { sprite } from "../sprite.ts";

const body = draw(
  -7,
  -10,
  `
  .......BBb...
  ......BBbbb..
  ......BbbkWyY
  B....BbbbbIo.
  bBBBBbbbEEI..
  .dbbbbbEEEI..
  ...ddbIIEI...
  .....iIII....`,
);

export const Bird = sprite(
  flight(
    stack(body, draw(-6, -13, "C..... CB.C.. BCBB.. .BCBB. .dBBB. ..dBBd ...dd.")),
    stack(body, draw(-6, -8, "CCCBB. .BBBBd ..ddd.")),
    stack(body, draw(-5, -6, ".BBBd dBBBd BCBd. CBd.. C....")),
  ),
);
