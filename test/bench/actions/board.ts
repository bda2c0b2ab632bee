/** Each room has a board of about 10 KB, and an action sets one of its cells. */
export const CELLS = 250;
export const cellName = (index: number) => `cell-${index}`;
export const cellText = (number: number) => `${number}`.padStart(28, "piece ");
