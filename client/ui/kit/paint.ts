export type Brush = CanvasRenderingContext2D;

/** A fixed value from 0 to 1 for each whole number, so a picture is the same every time. */
export function scatter(index: number): number {
  const wave = Math.sin(index * 127.1 + 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

/** `scatter` joined by straight lines: the outline of rock. */
export function crags(at: number): number {
  const whole = Math.floor(at);
  return scatter(whole) + (scatter(whole + 1) - scatter(whole)) * (at - whole);
}

/** A rectangle on whole pixels. */
export function block(brush: Brush, colour: string, x: number, y: number, width = 1, height = 1) {
  brush.fillStyle = colour;
  brush.fillRect(Math.round(x), Math.round(y), Math.round(width), Math.round(height));
}

export function disc(brush: Brush, colour: string, x: number, y: number, radius: number): void {
  for (let row = -Math.floor(radius); row <= radius; row++) {
    const half = Math.round(Math.sqrt(radius * radius - row * row));
    block(brush, colour, Math.round(x) - half, y + row, 2 * half);
  }
}

/** Fills the canvas with level bands of colour, each chequered into the one above. */
export function bands(brush: Brush, colours: readonly string[]): void {
  const { width, height } = brush.canvas;
  colours.forEach((colour, index) => {
    const top = Math.round((index * height) / colours.length);
    block(brush, colour, 0, top, width, height);
    for (let row = 1; row <= 5; row++) {
      const gap = row <= 3 ? 2 : 4;
      for (let x = ((row % 2) * gap) / 2; x < width; x += gap) block(brush, colour, x, top - row);
    }
  });
}

/** Fills the canvas below a skyline, with a lit edge along it. */
export function ridge(brush: Brush, fill: string, edge: string, topAt: (x: number) => number) {
  const { width, height } = brush.canvas;
  for (let x = 0; x < width; x++) {
    const top = Math.round(topAt(x));
    block(brush, fill, x, top, 1, height - top);
    block(brush, edge, x, top);
  }
}
