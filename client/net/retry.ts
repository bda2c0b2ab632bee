const FIRST_RETRY_MS = 150;
export const MAX_RETRY_MS = 800;

/** The random part keeps a restarted server from meeting all its players in one instant. */
export const retryDelayMs = (failures: number): number =>
  Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 1.5 ** failures) * (0.5 + Math.random() / 2);
