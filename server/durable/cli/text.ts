/** Columns without rules, so that the output suits `grep` and `awk` as well as the eye. */
export function table(head: string[], rows: string[][]): string {
  const widths = head.map(({ length }, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), length),
  );
  const lineOf = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
  return [head, ...rows].map((row) => lineOf(row).join("  ").trimEnd()).join("\n");
}

/** In the host's own time zone, as 2027-01-31 18:05:09. */
export const timeOf = (ms: number): string => (ms ? new Date(ms).toLocaleString("sv-SE") : "-");

export const countOf = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
