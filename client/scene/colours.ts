import { palette } from "../art/sprites/palette.ts";

const ink = (letter: string): number => palette[letter] as number;

/** The sprites' own palette, so that effects and text match them. */
export const Colour = {
  ink: ink("k"),
  slate: ink("h"),
  white: ink("W"),
  grey: ink("v"),
  bone: ink("I"),
  dust: ink("i"),
  gold: ink("Y"),
  flame: ink("E"),
  ember: ink("e"),
  red: ink("r"),
  rose: ink("R"),
  green: ink("G"),
  blue: ink("B"),
  ice: ink("C"),
  teal: ink("c"),
  violet: ink("P"),
} as const;

const MEMBER_COLOURS = [Colour.rose, Colour.blue, Colour.green, Colour.gold];

export const memberColour = (colour: number): number =>
  MEMBER_COLOURS[colour % MEMBER_COLOURS.length] as number;
