import { badge } from "./badge.ts";

export const perkIcons = {
  shieldMaster: badge(`
    ....YYYYYy..W.
    ..YYyyyyyyyWWW
    .YWyBBbbbbyyW.
    .YyBbbYYbbdyo.
    YyBbbbWYbbbdyo
    YyBYYYWYYYydyo
    YybbYWYYYybdyo
    YybbbYYYybbdyo
    YybbYYyyYyddyo
    yybbYybbyyddyo
    .yybbbbbdddyo.
    .yyyddddddyoo.
    ..ooyyyyyyoo..
    ....oooooo....`),
  thickSkin: badge(`
    ..YYY....Yyy..
    YYWYyY..Yyyyoo
    YWYyyyYYyyyyyo
    .oYyRRyyRryyo.
    ..YRWRrrrrqo..
    ..YRRrrrrrqo..
    ..Yyrrrrrqyo..
    ...Yyrrrqyo...
    ...Yyyrqyyo...
    ...Yyyyyyoo...
    ..nNnNnnnmnm..
    ..Nn.Nn.nm.m..`),
  timeLord: badge(`
    YYYYYYyyyo
    yooooooooo
    .wCCCCCCv.
    .wCccccCv.
    .wWcccctv.
    ..wWcctv..
    ...wctv...
    ...wcCv...
    ..wCcCCv..
    .wWCcCCCv.
    .wCcccCCv.
    .wccccctv.
    YYYYYYyyyo
    yooooooooo`),
  snatcher: badge(`
    ...N.Nn.n...Y.
    ...NNnnnm..YWY
    ....Nnnm....Y.
    ....YYyo......
    ...NNnnnm.....
    ..NNnnnnnm....
    .NNnnYYnnnm...
    NNnnYWyonnmm..
    NNnnYyyonnmm..
    Nnnnnoonnnm...
    Nnnnnnnnnm.YYy
    .nnnnnnmmmYWyo
    ..mmmmmmm.yyoo`),
};
