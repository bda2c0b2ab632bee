export interface Size {
  width: number;
  height: number;
}

const USUAL: Size = { width: 480, height: 270 };
/** Less than this and a jump's landing, or an archer, is off the screen. */
const SMALLEST: Size = { width: 256, height: 216 };

/** The view, in game pixels, that covers a screen when each is `zoom` whole device pixels wide. */
export function viewportFor(screen: Size): Size & { zoom: number } {
  const byArea = Math.sqrt((screen.width * screen.height) / (USUAL.width * USUAL.height));
  const most = Math.min(screen.width / SMALLEST.width, screen.height / SMALLEST.height);
  const zoom = Math.max(1, Math.min(Math.round(byArea), Math.floor(most)));
  const cover = (devicePixels: number) => Math.max(1, Math.ceil(devicePixels / zoom));
  return { zoom, width: cover(screen.width), height: cover(screen.height) };
}
