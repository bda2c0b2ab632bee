/** Remembers one figure for each entity that is drawn, for as long as it keeps being drawn. */
export class Roster<Key, Figure> {
  private readonly entries = new Map<Key, { figure: Figure; present: boolean }>();

  of(key: Key, create: () => Figure): Figure {
    let entry = this.entries.get(key);
    if (!entry) {
      entry = { figure: create(), present: true };
      this.entries.set(key, entry);
    }
    entry.present = true;
    return entry.figure;
  }

  /** Forgets those that were not asked for since the last sweep. */
  sweep(onGone?: (figure: Figure, key: Key) => void): void {
    this.entries.forEach((entry, key) => {
      if (!entry.present) {
        this.entries.delete(key);
        onGone?.(entry.figure, key);
      }
      entry.present = false;
    });
  }
}
