/** A game's document for a baseline to stringify at once, without the copy that `capture` makes. */
export function documentOf({ world, worldPart, characterParts }) {
  const sectionsOf = ({ subject, sections, carried }) => {
    const saved = {};
    for (const section of sections) saved[section.key] = section.capture(subject, world);
    for (const [key, value] of carried) saved[key] = value;
    return saved;
  };
  const characters = {};
  for (const [id, part] of characterParts) characters[id] = sectionsOf(part);
  return { world: sectionsOf(worldPart), characters };
}
