export interface Cell {
  column: number;
  row: number;
}

/** Rows and columns are shown from 1, as an editor counts them. */
export class LevelError extends Error {
  override name = "LevelError";

  constructor(levelId: string, problem: string, cell?: Cell) {
    const place = cell ? `, row ${cell.row + 1}, column ${cell.column + 1}` : "";
    super(`Level "${levelId}"${place}: ${problem}`);
  }
}
