/** A player's input for one step is the sum of the buttons held. */
export const Button = {
  left: 1 << 0,
  right: 1 << 1,
  up: 1 << 2,
  down: 1 << 3,
  jump: 1 << 4,
  dash: 1 << 5,
  slide: 1 << 6,
  attack: 1 << 7,
  special: 1 << 8,
  area: 1 << 9,
} as const;

export const ALL_BUTTONS = Object.values(Button).reduce<number>((all, button) => all | button, 0);
