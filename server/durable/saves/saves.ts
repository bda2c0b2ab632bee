import { randomBytes } from "node:crypto";
import { KeyedQueue } from "../concurrency.ts";
import type { HeldSave } from "../engine/heldSave.ts";
import type { CheckpointChoice } from "../engine/history.ts";
import { type EngineOptions, type RestoreOptions, SaveEngine } from "../engine/saveEngine.ts";
import type { ReadSave } from "../engine/saveReader.ts";
import { isSaveError, messageOf, SaveError } from "../errors.ts";
import {
  emptyDocument,
  type SaveDefinition,
  type SaveDocument,
  saveDocumentSchema,
} from "../sections/index.ts";
import { copyJson } from "../store/diff.ts";
import type { RecordLabel, Stamp } from "../store/records.ts";
import { type BuiltGame, OpenSave } from "./openSave.ts";
import { SectionSource } from "./sectionSource.ts";

export type SavesOptions<World, Character, Summary> = EngineOptions & {
  definition: SaveDefinition<World, Character, Summary>;
};

export type ReplaceOptions = Partial<Pick<RecordLabel, "kind" | "place">> &
  RestoreOptions & {
    /** The document's format, if it is an earlier one. */
    format?: number;
  };

export type CreateOptions = ReplaceOptions & {
  /** Random by default. */
  id?: string;
  /** What the game starts from. Sections that it lacks start fresh. */
  document?: SaveDocument;
  /** Written together with the first record. */
  attachment?: unknown;
};

/** Plain JSON, so that it can be sent to the process that holds the save. */
export type ReplaceRequest =
  | ({ checkpoint: CheckpointChoice } & RestoreOptions)
  | ({ document: SaveDocument } & ReplaceOptions);

/** Restoring checkpoint `undo` takes the change back. `notes` tell what had to be repaired. */
export type Replaced = { undo: number; notes: string[] };

/** The saves of one game that declares its sections, in one store. */
export class Saves<World, Character, Summary = unknown> extends SaveEngine<Summary> {
  readonly definition: SaveDefinition<World, Character, Summary>;
  /** Requests from two processes can reach an open save at once, and one may repeat the other. */
  readonly #replacements = new KeyedQueue();
  readonly #stamp: Stamp;

  constructor({ definition, ...options }: SavesOptions<World, Character, Summary>) {
    super(options);
    const { format, content, name } = definition;
    this.definition = definition;
    this.#stamp = { format, content: content || undefined, game: name };
  }

  /** A new game, or an imported one. `notes` tell what had to be repaired to build its world. */
  async create(options: CreateOptions = {}): Promise<{ id: string; notes: string[] }> {
    const { id = randomBytes(8).toString("hex"), kind, place, by, attachment } = options;
    const { live } = this.#buildGiven(options.document ?? emptyDocument(), options.format);
    const document = live.capture();
    const summary = live.summarize(document);
    await this.createSave(id, { ...this.#stamp, document, summary, kind, place, by, attachment });
    return { id, notes: live.notes };
  }

  /** Creates the save unless the id is taken, be it by a damaged or a deleted save. */
  async ensure(id: string, options: Omit<CreateOptions, "id"> = {}): Promise<void> {
    await this.create({ ...options, id }).catch((error) => {
      if (!isSaveError(error, "exists")) throw error;
    });
  }

  /** Takes ownership and restores the game. `SaveRooms` does this for a room. */
  open(id: string, holder?: string): Promise<OpenSave<World, Character, Summary>> {
    return this.hold(id, holder, (parts) => {
      const { header, document } = parts.stored;
      const { live } = this.#build(`Save ${id}`, document, header);
      return new OpenSave(parts, live, this.#stamp);
    });
  }

  /** The game that opening the save would load, or a checkpoint, migrated to this format. */
  async read(id: string, checkpoint?: CheckpointChoice): Promise<ReadSave<Summary, SaveDocument>> {
    const found = await this.readStored(id, checkpoint);
    return { ...found, document: this.#migrate(`Save ${id}`, found.document, found.header) };
  }

  /** Rolls a save that is not open back to a checkpoint, keeping an undo record. */
  restore(id: string, checkpoint: CheckpointChoice, options: RestoreOptions = {}) {
    return this.apply(id, { ...options, checkpoint });
  }

  /** Gives a save that is not open another document, keeping an undo record. */
  replace(id: string, document: SaveDocument, options: ReplaceOptions = {}) {
    return this.apply(id, { ...options, document });
  }

  /** `restore` or `replace`, from a request. It builds no world from the game that it replaces. */
  apply(id: string, request: ReplaceRequest): Promise<Replaced> {
    return this.holding(id, (save) =>
      this.#replace(save, request, ({ live, document }, label) =>
        save.replace(label, () =>
          save.follow(new SectionSource(live, document, true), this.#stamp),
        ),
      ),
    );
  }

  /** The same for a save that is open in this process. */
  applyTo(save: OpenSave<World, Character, Summary>, request: ReplaceRequest): Promise<Replaced> {
    return this.#replacements.run(save.id, () =>
      this.#replace(save, request, (game, label) => save.adopt(game, label)),
    );
  }

  protected override whyRefused(subject: string, stamp: Stamp): SaveError | undefined {
    const { name, format, content } = this.definition;
    if (stamp.game !== undefined && stamp.game !== name) {
      return new SaveError("other-game", `${subject} belongs to the game "${stamp.game}".`);
    }
    if (stamp.format > format) {
      const message = `${subject} has format ${stamp.format}, and this version reads up to ${format}.`;
      return new SaveError("newer-format", message);
    }
    if ((stamp.content ?? 0) <= content) return undefined;
    const message = `${subject} has content ${stamp.content}, and this version knows up to ${content}.`;
    return new SaveError("newer-format", message);
  }

  async #replace(
    save: HeldSave,
    request: ReplaceRequest,
    adopt: OpenSave<World, Character, Summary>["adopt"],
  ): Promise<Replaced> {
    const repeated = await this.undoOfRepeat(save, request.request);
    if (repeated !== undefined) return { undo: repeated, notes: [] };
    const { game, label } = await this.#prepare(save.id, request);
    const notes = [...game.live.notes];
    return { undo: await adopt(game, label), notes };
  }

  /** Builds the game that a request asks for, and changes nothing. */
  async #prepare(id: string, asked: ReplaceRequest) {
    if ("document" in asked) {
      const { document, format, kind = "restart", place, by, request } = asked;
      return { game: this.#buildGiven(document, format), label: { kind, place, by, request } };
    }
    const { document, standing, label } = await this.prepareRestore(id, asked.checkpoint, asked);
    return { game: this.#build(`Save ${id}`, document, standing), label };
  }

  #buildGiven(document: unknown, format = this.definition.format) {
    return this.#build("The document", copyJson(document, ["document"]), { format });
  }

  #build(subject: string, stored: unknown, stamp: Stamp): BuiltGame<World, Character, Summary> {
    const document = this.#migrate(subject, stored, stamp);
    return { live: this.definition.restore(copyJson(document, []) as SaveDocument), document };
  }

  /** Checks a document's outline and stamp first. `subject` names it in errors. */
  #migrate(subject: string, document: unknown, stamp: Stamp): SaveDocument {
    const refusal = this.whyRefused(subject, stamp);
    if (refusal) throw refusal;
    const outline = saveDocumentSchema.safeParse(document);
    if (!outline.success) throw new SaveError("invalid", `${subject} has no world and characters.`);
    try {
      return this.definition.migrate(outline.data, stamp.format);
    } catch (error) {
      const message = `${subject} cannot be migrated from format ${stamp.format}: ${messageOf(error)}`;
      throw new SaveError("invalid", message, { cause: error });
    }
  }
}
