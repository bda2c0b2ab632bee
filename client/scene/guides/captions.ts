interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** The height of a line of text in the world. */
export const LINE_HEIGHT = 8;

/** The words written over the world in one frame: signs, names and hints. None covers another. */
export class Captions {
  private readonly taken: Box[] = [];

  /** Takes room for a box centred on `x`, at `bottom` or as little above it as is free. */
  place(x: number, bottom: number, width: number, height = LINE_HEIGHT): number {
    const [left, right] = [x - width / 2, x + width / 2];
    let lowest = Math.round(bottom);
    for (const other of this.taken) {
      const isBeside = other.right <= left || right <= other.left;
      if (!isBeside && other.top < lowest && lowest - height < other.bottom) lowest = other.top;
    }
    this.taken.push({ left, right, top: lowest - height, bottom: lowest });
    this.taken.sort((one, other) => other.bottom - one.bottom);
    return lowest;
  }
}
