const PROMISED_PROGRESS_LOSS_MS = 500;
const PROMISED_RESUME_MS = 2000;

/** Counts that play only ever raises, such as kills. One that comes back lower is lost progress. */
export type Progress = Record<string, number>;

/** What one game's bots saw from one start of the server to the next. Times are since the epoch. */
export interface Testimony {
  sightings: { atMs: number; progress: Progress }[];
  /** The manual saves that the server said were done, each with what was seen before asking. */
  acknowledged: { by: string; askedAtMs: number; progress: Progress }[];
  /** Items that no rule makes or uses up, in every hand and on the ground. */
  keepsakes: number;
  killedAtMs: number;
  cameBack: {
    progress: Progress;
    keepsakes: number;
    manualSaves: { by: string | null; savedAt: number }[];
    /** From the server listening until the last of the bots played again. */
    resumeMs: number;
  };
}

export const noFindings = () => ({
  acknowledgedLost: 0,
  itemsDuplicated: 0,
  itemsLost: 0,
  worstProgressLossMs: 0,
  worstResumeMs: 0,
  /** These three show how much there was to lose. */
  acknowledgedSaves: 0,
  progressSeen: 0,
  progressLost: 0,
});
export type Findings = ReturnType<typeof noFindings>;

export function judge(findings: Findings, testimony: Testimony): void {
  const { sightings, acknowledged, keepsakes, killedAtMs, cameBack } = testimony;
  const isLost = ({ progress }: { progress: Progress }) =>
    Object.entries(progress).some(([name, seen]) => (cameBack.progress[name] ?? 0) < seen);
  // History keeps each player's newest manual save, which stands for their earlier ones too.
  const isListed = ({ by, askedAtMs }: Testimony["acknowledged"][number]) =>
    cameBack.manualSaves.some((save) => save.by === by && save.savedAt >= askedAtMs);

  const lost = sightings.filter(isLost);
  const lossMs = killedAtMs - (lost[0]?.atMs ?? killedAtMs);
  findings.acknowledgedLost += acknowledged.filter((it) => isLost(it) || !isListed(it)).length;
  findings.itemsDuplicated += Math.max(0, cameBack.keepsakes - keepsakes);
  findings.itemsLost += Math.max(0, keepsakes - cameBack.keepsakes);
  findings.worstProgressLossMs = Math.max(findings.worstProgressLossMs, lossMs);
  findings.worstResumeMs = Math.max(findings.worstResumeMs, cameBack.resumeMs);
  findings.acknowledgedSaves += acknowledged.length;
  findings.progressSeen += sightings.length - 1;
  findings.progressLost += lost.length;
}

export function brokenPromises(findings: Findings): string[] {
  const { acknowledgedLost, itemsDuplicated, itemsLost } = findings;
  const { worstProgressLossMs, worstResumeMs } = findings;
  return [
    acknowledgedLost > 0 && `Acknowledged saves were lost: ${acknowledgedLost}.`,
    itemsDuplicated > 0 && `Items were duplicated: ${itemsDuplicated}.`,
    itemsLost > 0 && `Items were lost: ${itemsLost}.`,
    worstProgressLossMs > PROMISED_PROGRESS_LOSS_MS &&
      `${worstProgressLossMs} ms of progress was lost; the limit is ${PROMISED_PROGRESS_LOSS_MS}.`,
    worstResumeMs > PROMISED_RESUME_MS &&
      `Playing again took ${worstResumeMs} ms; the limit is ${PROMISED_RESUME_MS}.`,
  ].filter((broken) => broken !== false);
}
