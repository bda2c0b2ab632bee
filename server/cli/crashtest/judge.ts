const PROMISED_RESUME_MS = 2000;

/** Counts that play only ever raises, such as kills. One that comes back lower is lost progress. */
export type Progress = Record<string, number>;

/** What one game's bots saw from one start of the server to the next. Times are since the epoch. */
export interface Testimony {
  /** The first is what they began with. `isSaved` is whether the mark said so at the time. */
  sightings: { progress: Progress; isSaved: boolean }[];
  /** The manual saves that the server said were done, each with what was seen before asking. */
  acknowledged: { askedAtMs: number; progress: Progress }[];
  /** Items that no rule makes or uses up, in every hand and on the ground. */
  keepsakes: number;
  cameBack: {
    progress: Progress;
    keepsakes: number;
    manualSaves: { savedAt: number }[];
    /** From the server listening until the last of the bots played again. */
    resumeMs: number;
  };
}

export const noFindings = () => ({
  progressLost: 0,
  acknowledgedLost: 0,
  itemsDuplicated: 0,
  itemsLost: 0,
  worstResumeMs: 0,
  /** These two show how much there was to lose. */
  acknowledgedSaves: 0,
  progressSeen: 0,
  /** Progress shown while the mark warned of a slow disk. No promise covers it. */
  progressSeenUnsaved: 0,
});
export type Findings = ReturnType<typeof noFindings>;

export function judge(findings: Findings, testimony: Testimony): void {
  const { sightings, acknowledged, keepsakes, cameBack } = testimony;
  const isLost = ({ progress }: { progress: Progress }) =>
    Object.entries(progress).some(([name, seen]) => (cameBack.progress[name] ?? 0) < seen);
  // Saves asked for in one tick share an entry, and a later entry stands for the earlier ones too.
  const isListed = ({ askedAtMs }: Testimony["acknowledged"][number]) =>
    cameBack.manualSaves.some((save) => save.savedAt >= askedAtMs);

  const promised = sightings.filter(({ isSaved }) => isSaved);
  findings.acknowledgedLost += acknowledged.filter((it) => isLost(it) || !isListed(it)).length;
  findings.itemsDuplicated += Math.max(0, cameBack.keepsakes - keepsakes);
  findings.itemsLost += Math.max(0, keepsakes - cameBack.keepsakes);
  findings.worstResumeMs = Math.max(findings.worstResumeMs, cameBack.resumeMs);
  findings.acknowledgedSaves += acknowledged.length;
  findings.progressSeen += sightings.length - 1;
  findings.progressLost += promised.filter(isLost).length;
  findings.progressSeenUnsaved += sightings.length - promised.length;
}

export function brokenPromises(findings: Findings): string[] {
  const { progressLost, acknowledgedLost, itemsDuplicated, itemsLost, worstResumeMs } = findings;
  return [
    progressLost > 0 && `Progress that players were shown was lost: ${progressLost}.`,
    acknowledgedLost > 0 && `Acknowledged saves were lost: ${acknowledgedLost}.`,
    itemsDuplicated > 0 && `Items were duplicated: ${itemsDuplicated}.`,
    itemsLost > 0 && `Items were lost: ${itemsLost}.`,
    worstResumeMs > PROMISED_RESUME_MS &&
      `Playing again took ${worstResumeMs} ms; the limit is ${PROMISED_RESUME_MS}.`,
  ].filter((broken) => broken !== false);
}
