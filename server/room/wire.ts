import { writeSync } from "node:fs";
import { Socket, type SocketConstructorOpts } from "node:net";
import type { Duplex } from "node:stream";
import { LIMITS } from "../../shared/protocol/limits.ts";

// Each read is handled before the next is made, so all sockets can share it.
const incoming = Buffer.allocUnsafeSlow(64 * 1024);

/**
 * A TCP connection without Node's streams in the way, which for messages of a few bytes cost as much
 * as the system does. This is the one place that knows of a socket's `_handle`.
 * The accepted socket is spent afterwards, and forgets its peer's address. It must not be a TLS
 * socket, whose encryption this would write past.
 */
export class Wire {
  /** What ws reads and writes. It reads only what is passed on. */
  readonly socket: Duplex;
  /** Negative where the system has none for a socket, as on Windows. */
  private descriptor = -1;

  /** `onRead` gets the first `length` bytes of a buffer that the next read overwrites. */
  constructor(accepted: Duplex, onRead: (length: number, bytes: Buffer) => void) {
    const handle: { fd: number } | undefined = Reflect.get(accepted, "_handle");
    this.socket = accepted;
    if (!handle) return;
    // Node takes `onread` only as a socket is made, and its HTTP server makes them without.
    Reflect.set(accepted, "_handle", null);
    accepted.destroy();
    const onread = { buffer: incoming, callback: onRead };
    this.socket = new Socket({ handle, onread, allowHalfOpen: true } as SocketConstructorOpts);
    this.descriptor = handle.fd;
  }

  passOn(bytes: Buffer, start: number, end: number): void {
    this.socket.push(Buffer.from(bytes.subarray(start, end)));
  }

  /** The caller may reuse its buffer. */
  write(bytes: Uint8Array, start: number, end: number): void {
    const { socket, descriptor } = this;
    // One that is not writable may have given its descriptor up to a file.
    if (!socket.writable) return;
    let written = 0;
    try {
      const isNext = descriptor >= 0 && socket.writableLength === 0;
      if (isNext) written = writeSync(descriptor, bytes, start, end - start);
    } catch {
      // It is full or broken. The stream waits for the one and reports the other.
    }
    if (start + written === end) return;
    socket.write(Buffer.from(bytes.subarray(start + written, end)));
    // Nothing else bounds what is queued for a client that has stopped reading.
    if (socket.writableLength > LIMITS.queuedBytes) socket.destroy();
  }
}
