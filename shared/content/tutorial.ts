import type { TutorialStep } from "./ids.ts";

/** `{name}` stands for the key or button of that control on the player's own device. */
export const TUTORIAL_PROMPTS: Readonly<Record<TutorialStep, string>> = {
  move: "{left} {right} to run",
  jump: "{jump} to jump; hold it to go higher",
  airJump: "{jump} again in the air",
  attack: "Hold {attack} to attack",
  pickUp: "Walk over loot to take it",
  ladder: "{up} to climb",
  dash: "{dash} to dash",
  slide: "{slide} to slide under",
  useItem: "{slots} to draw a weapon or drink a potion",
  talk: "{interact} to talk",
  shrine: "Touch a new shrine to heal and save",
  door: "This den is optional. Zeus is further up",
};
