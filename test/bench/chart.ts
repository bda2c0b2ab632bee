const [LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT] = [130, 400, 26];
const NAMES = {
  ours: "Ascent",
  stock: "Stock Colyseus",
  careful: "Careful Colyseus",
  socketio: "socket.io",
};

/** Horizontal bars as SVG: one panel for each `[title, { host: value }]`. */
export function chart(panels) {
  let y = 0;
  const line = () => (y += ROW_HEIGHT);
  const parts = panels.flatMap(([title, values]) => {
    const largest = Math.max(...Object.values(values));
    const heading = `<text x="12" y="${line()}" font-weight="bold">${title}</text>`;
    const bars = Object.entries(values).map(([host, value]) => {
      const [width, top] = [Math.round((value / largest) * BAR_WIDTH), line()];
      return [
        `<text x="12" y="${top}">${NAMES[host]}</text>`,
        `<rect x="${LABEL_WIDTH}" y="${top - 14}" width="${width}" height="18" fill="${host === "ours" ? "#d9822b" : "#8a94a6"}"/>`,
        `<text x="${LABEL_WIDTH + width + 8}" y="${top}">${value}</text>`,
      ].join("");
    });
    y += ROW_HEIGHT / 2;
    return [heading, ...bars];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="${y + 6}" font-family="sans-serif" font-size="14" fill="#222">`,
    "<title>Ascent beside stock Colyseus, careful Colyseus and socket.io</title>",
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...parts,
    "</svg>\n",
  ].join("\n");
}
