// As much of WebSocket framing (RFC 6455, 5.2) as ordinary messages need. ws does the rest.
const FINAL = 0x80;
const FINAL_BINARY = 0x82;
const MASKED = 0x80;
/** The longest message whose length fits in the header's second byte. */
const SHORT_MESSAGE_BYTES = 125;
const TWO_BYTE_LENGTH = 126;
const EIGHT_BYTE_LENGTH = 127;
const MASK_START = 2;

/** Where the message starts in a client's short frame. */
export const MESSAGE_START = 6;
/** Of a frame from the server. */
export const MAX_HEADER_BYTES = 10;

export function headerBytesFor(length: number): number {
  if (length <= SHORT_MESSAGE_BYTES) return 2;
  return length <= 0xffff ? 4 : MAX_HEADER_BYTES;
}

/** Of a binary message from the server. Returns where the header ends. */
export function writeHeader(bytes: Buffer, at: number, length: number): number {
  const size = headerBytesFor(length);
  bytes[at] = FINAL_BINARY;
  bytes[at + 1] = size === 2 ? length : size === 4 ? TWO_BYTE_LENGTH : EIGHT_BYTE_LENGTH;
  if (size === 4) bytes.writeUInt16BE(length, at + 2);
  if (size > 4) bytes.writeBigUInt64BE(BigInt(length), at + 2);
  return at + size;
}

/** Where a client's frame ends, if it is a whole short message and lies before `limit`. */
export function endOfShortFrame(bytes: Buffer, at: number, limit: number): number | undefined {
  const length = (bytes[at + 1] as number) - MASKED;
  const end = at + MESSAGE_START + length;
  const isShort = length >= 0 && length <= SHORT_MESSAGE_BYTES;
  return isShort && (bytes[at] as number) & FINAL && end <= limit ? end : undefined;
}

export const isBinaryFrame = (bytes: Buffer, at: number): boolean => bytes[at] === FINAL_BINARY;

/** A short frame's message, in place. */
export function unmask(bytes: Buffer, at: number, end: number): void {
  for (let index = 0, place = at + MESSAGE_START; place < end; index++, place++) {
    bytes[place] = (bytes[place] as number) ^ (bytes[at + MASK_START + (index & 3)] as number);
  }
}
