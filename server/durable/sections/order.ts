import type { Section } from "./section.ts";

/** When a section is restored: the world's pre-level ones, a character's, then all the rest. */
function stageOf<World, Character>({ phase, scope }: Section<World, Character>): number {
  if (phase === "post-player") return 2;
  return scope === "world" ? 0 : 1;
}

/** Puts sections in restore order: by stage, then as listed, with each after those it names. */
export function orderSections<World, Character>(
  sections: readonly Section<World, Character>[],
): Section<World, Character>[] {
  const byKey = new Map<string, Section<World, Character>>();
  for (const section of sections) {
    if (byKey.has(section.key)) throw new Error(`Section "${section.key}" is declared twice.`);
    byKey.set(section.key, section);
  }

  const ordered = new Set<Section<World, Character>>();
  const place = (section: Section<World, Character>, waiting: readonly string[]) => {
    if (ordered.has(section)) return;
    const chain = [...waiting, section.key];
    if (waiting.includes(section.key)) {
      const cycle = chain.slice(chain.indexOf(section.key)).join(" after ");
      throw new Error(`Sections come after each other in a cycle: ${cycle}.`);
    }
    for (const key of section.after ?? []) {
      const earlier = byKey.get(key);
      if (!earlier) {
        throw new Error(`Section "${section.key}" comes after "${key}", which is not declared.`);
      }
      if (stageOf(earlier) > stageOf(section)) {
        throw new Error(
          `Section "${section.key}" (${section.scope}, ${section.phase}) cannot come after ` +
            `"${key}" (${earlier.scope}, ${earlier.phase}), which is restored later.`,
        );
      }
      place(earlier, chain);
    }
    ordered.add(section);
  };
  for (const section of sections.toSorted((a, b) => stageOf(a) - stageOf(b))) place(section, []);
  return [...ordered];
}
