import { once } from "node:events";
import { createServer, type Server } from "node:http";

/** Every player reconnects in the same second after a restart. */
const BACKLOG = 4096;

/** A listening server with no routes yet, or an error that says what the host can do. */
export async function listen(port: number, host: string): Promise<Server> {
  const server = createServer({ headersTimeout: 15_000, requestTimeout: 60_000 });
  // Longer than a proxy keeps an idle connection, so that it never sends into a closing one.
  server.keepAliveTimeout = 65_000;
  try {
    await once(server.listen(port, host, BACKLOG), "listening");
    return server;
  } catch (error) {
    throw new Error(explain(error as NodeJS.ErrnoException, port, host), { cause: error });
  }
}

function explain({ code, syscall, message }: NodeJS.ErrnoException, port: number, host: string) {
  if (code === "EADDRINUSE") return `Port ${port} is already in use. Choose another with --port.`;
  if (code === "EACCES") return `This user may not open port ${port}. Choose another with --port.`;
  if (code === "EADDRNOTAVAIL" || syscall === "getaddrinfo") {
    return `--host ${host} is not an address of this computer.`;
  }
  return `Cannot listen on ${host}, port ${port}: ${message}`;
}
