import { existsSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { RequestHandler } from "express";
import expressStaticGzip from "express-static-gzip";
import { Refusal } from "../access/refusal.ts";
import { hashOf } from "../access/secrets.ts";
import { VERSION } from "./installation.ts";

export interface Page {
  /** Differs whenever the client's code does. */
  build: string;
  serve: RequestHandler;
}

const NOT_BUILT = "The game's page has not been built. Run `npm run build` and start again.";

/** The built client, from the Brotli and gzip copies that lie beside its files. */
export function loadPage(directory: string): Page {
  const index = join(directory, "index.html");
  if (!existsSync(index)) {
    return {
      build: VERSION,
      serve: (request, _response, next) =>
        next(request.path === "/" ? new Refusal("unavailable", NOT_BUILT) : undefined),
    };
  }
  return {
    // The index names every script and style by the hash of its content.
    build: `${VERSION}+${hashOf(readFileSync(index, "utf8")).slice(0, 8)}`,
    serve: expressStaticGzip(directory, {
      enableBrotli: true,
      orderPreference: ["br"],
      serveStatic: {
        redirect: false,
        setHeaders(response, path) {
          const isHashed = relative(directory, path).startsWith(`assets${sep}`);
          response.setHeader(
            "cache-control",
            isHashed ? "max-age=31536000, immutable" : "no-cache",
          );
        },
      },
    }),
  };
}
