import { z } from "zod";
import { Name } from "../../shared/protocol/http.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import type { Newcomer } from "../access/roster.ts";
import type { Note, SaveDocument } from "../durable/index.ts";
import { Game } from "../game/game.ts";
import { ascentSave } from "../game/save.ts";
import { savedId } from "../game/savedValues.ts";
import { SECTIONS } from "../game/saving/allSections.ts";
import { COLOURS, type Party } from "../room/party.ts";
import { conform, fieldOf } from "./conform.ts";
import { requireRoomOnGround } from "./groundLimit.ts";
import { type Fields, Scalar } from "./looseJson.ts";
import { badFile, quote, tooMuch } from "./problems.ts";
import { gistOf, numberIn } from "./spelling.ts";

const MARKER = "ascent-save";
const MEMBER_ID = /^[a-z\d][\w-]{0,39}$/;

/** A game as a file gives it, before it is checked. */
export interface GameInFile {
  name: string | undefined;
  npcsCanBeHurt: boolean;
  /** The first is the owner. */
  members: [Newcomer & { id: string }, ...(Newcomer & { id: string })[]];
  document: SaveDocument;
}

/** Without a party, which is when the roster is damaged, every character is still written. */
export function exportFileOf(saved: SaveDocument, party?: Party & { name: string }) {
  const { world, characters } = party ? asItWouldOpen(saved, party) : saved;
  const { format, content } = ascentSave;
  return {
    type: MARKER,
    format,
    content,
    name: party?.name,
    npcsCanBeHurt: party?.npcsCanBeHurt ?? false,
    party: party?.members ?? [],
    world,
    characters,
  };
}

/** A room catches up with the roster when it opens, so a closed game may lag behind it. */
function asItWouldOpen(saved: SaveDocument, { members }: Party): SaveDocument {
  const removed = Object.keys(saved.characters).filter((id) => !members.some((m) => m.id === id));
  if (removed.length === 0) return saved;
  const game = new Game(ascentSave.restore(saved));
  const expulsions = removed.map((memberId) => ({ type: "expel" as const, memberId }));
  game.tick(expulsions, 0);
  return game.capture();
}

function sectionsIn(scope: "world" | "character") {
  const sections = SECTIONS.filter((section) => section.scope === scope);
  return z.looseObject(Object.fromEntries(sections.map(({ key, schema }) => [key, schema])));
}

const ListedMember = z.object({
  id: savedId,
  name: Name.optional(),
  colour: z.number().optional(),
  owner: z.boolean().default(false),
});

const Heading = z.object({
  type: z.string(),
  format: z.number(),
  content: z.number().optional(),
  name: Name.optional(),
  npcsCanBeHurt: z.boolean().optional(),
  party: z.array(ListedMember).default([]),
});

const Body = z.object({
  world: z.looseObject({}),
  characters: z.record(z.string(), z.looseObject({})),
});

const CurrentFile = Heading.extend({
  world: sectionsIn("world"),
  characters: z.record(savedId, sectionsIn("character")),
});

/** Format 1 spelled its sections as they are now, and kept the party's setting in the world. */
const FormatOneFile = CurrentFile.extend({
  world: CurrentFile.shape.world.extend({ npcsCanBeHurt: z.boolean() }),
});

function textOf(fields: Fields, name: string): string {
  const value = fieldOf(fields, name);
  return value instanceof Scalar ? value.text : "";
}

export const isExportFile = (fields: Fields): boolean =>
  gistOf(textOf(fields, "type")) === gistOf(MARKER);

export function readExportFile(fields: Fields, note: Note): GameInFile {
  const format = numberIn(textOf(fields, "format")) ?? 0;
  if (format > ascentSave.format) {
    throw badFile(
      `This save is from a newer version of Ascent: its format is ${format}, and this version reads up to ${ascentSave.format}.`,
    );
  }
  if ((numberIn(textOf(fields, "content")) ?? 0) > ascentSave.content) {
    throw badFile("This save is from a newer version of Ascent, with things that this one lacks.");
  }
  if (!Number.isInteger(format) || format < 1) {
    throw badFile('The "format" of the save is missing, or is not a whole number from 1 up.');
  }
  // The drops of deaths and bosses land even on a full ground, so a real game can pass the limit.
  requireRoomOnGround(fieldOf(fields, "world"), LIMITS.groundItems);
  const file = conform(fields, format === 1 ? FormatOneFile : CurrentFile, note);
  const saved = Body.safeParse(file).data;
  if (!saved) throw badFile('The save needs both a "world" and "characters", each an object.');
  const document = ascentSave.migrate(saved, format);

  const { data: heading, error } = Heading.safeParse(file);
  if (!heading) {
    const [{ path, message }] = error.issues as [z.core.$ZodIssue];
    throw badFile(`Something is wrong with ${z.core.toDotPath(path)} in the save. ${message}`);
  }
  const npcsCanBeHurt =
    heading.npcsCanBeHurt ?? (format === 1 && saved.world.npcsCanBeHurt === true);
  return {
    name: heading.name,
    npcsCanBeHurt,
    members: membersOf(heading.party, document, note),
    document,
  };
}

function membersOf(
  party: z.output<typeof ListedMember>[],
  { characters }: SaveDocument,
  note: Note,
): GameInFile["members"] {
  const listed = new Map<string, z.output<typeof ListedMember>>();
  for (const member of party) {
    if (listed.has(member.id)) throw badFile(`The party lists ${quote(member.id)} twice.`);
    listed.set(member.id, member);
  }
  for (const id of Object.keys(characters).filter((id) => !listed.has(id))) {
    note(`character ${quote(id)} was not in the party and was added to it`);
    listed.set(id, { id, owner: false });
  }
  if (listed.size > LIMITS.members) {
    throw tooMuch(`${listed.size} party members: the limit is ${LIMITS.members}`);
  }
  const badId = [...listed.keys()].find((id) => !MEMBER_ID.test(id));
  if (badId !== undefined) {
    throw badFile(`The member id ${quote(badId)} is not up to 40 letters, digits and dashes.`);
  }
  if (party.filter(({ owner }) => owner).length > 1) {
    throw badFile('More than one member of the party has "owner": true. Leave only one.');
  }

  const [owner, ...others] = [...listed.values()]
    .sort((one, other) => Number(other.owner) - Number(one.owner))
    .map(({ id, name, colour }, index) => {
      if (colour !== undefined && !COLOURS.includes(colour)) {
        note(`the colour of ${id} is not one of ${COLOURS.join(", ")}, so another was chosen`);
      }
      const known = COLOURS.find((each) => each === colour);
      return { id, name: name ?? `Player ${index + 1}`, colour: known };
    });
  if (!owner) throw badFile("The save has no party and no characters.");
  return [owner, ...others];
}
