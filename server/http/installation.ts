import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Found by the package's own name, so that the source and the build, a level deeper, agree.
const require = createRequire(import.meta.url);
const MANIFEST = "ascent-server/package.json";

export const VERSION: string = require(MANIFEST).version;

export const PAGE_DIRECTORY = join(dirname(require.resolve(MANIFEST)), "dist", "client-page");
