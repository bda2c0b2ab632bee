import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig, type Plugin } from "vite";
import { compression } from "vite-plugin-compression2";

const FONTS = ["pixelify-sans", "silkscreen"];

/** The Open Font License asks that its text travels with the fonts. */
const fontLicences: Plugin = {
  name: "font-licences",
  generateBundle() {
    const { resolve } = createRequire(import.meta.url);
    for (const font of FONTS) {
      const source = readFileSync(resolve(`@fontsource/${font}/LICENSE`));
      this.emitFile({ type: "asset", fileName: `licences/${font}.txt`, source });
    }
  },
};

export default defineConfig({
  root: "client",
  publicDir: false,
  plugins: [fontLicences, compression({ algorithms: ["brotliCompress", "gzip"] })],
  build: {
    outDir: "../dist/client-page",
    emptyOutDir: true,
    license: { fileName: "licences/code.txt" },
    // Files stay files, so the page's content policy need not allow data: URLs for them.
    assetsInlineLimit: 0,
    // Phaser is one large chunk, fetched behind the title screen.
    chunkSizeWarningLimit: 2000,
  },
});
