// Preloaded into a server process with --import: its disk is full from the moment of SIGTERM.
import { nodeDisk } from "../../server/durable/index.ts";

let isFull = false;
process.on("SIGTERM", () => {
  isFull = true;
});

const { open } = nodeDisk;
nodeDisk.open = async (path, mode) => {
  const file = await open(path, mode);
  const noSpace = Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  return {
    write: (bytes, position) => (isFull ? Promise.reject(noSpace) : file.write(bytes, position)),
    truncate: (size) => file.truncate(size),
    close: () => file.close(),
  };
};
