export const LIMITS = {
  playersOnline: 4,
  members: 16,
  groundItems: 2000,
  nameCharacters: 24,
  importBytes: 4 * 1024 * 1024,
  importNesting: 32,
  messageBytes: 1024,
  messagesPerSecond: 120,
  /** Bytes waiting to be sent to one client before it is dropped as stalled. */
  queuedBytes: 512 * 1024,
} as const;
