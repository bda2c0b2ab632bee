import { draw } from "../picture.ts";

export const bareArms = { ramp: "SSs", width: 2, root: "3,-13", end: draw(-1, -1, "SS ss") };
export const sandalledLegs = { ramp: "SSs", width: 2, root: "2,-7", end: draw(-1, -1, "ns. nnN") };
