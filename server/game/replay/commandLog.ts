// A game's ticks as short text. Nearly all commands are input, which takes about eight characters.
import { STEPS_PER_TICK } from "../../../shared/protocol/messages.ts";
import type { Command } from "../commands.ts";

/** A whole number is five bits a character, lowest first. The sixth bit says that more follow. */
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const MORE = 32;
/** `input` is the first of one for each member, in the order of their joins. */
const Entry = { tick: 0, shortTick: 1, open: 2, command: 3, input: 4 } as const;
/** A commit holds the unfinished piece whole, and each finished one only once. */
const PIECE_LENGTH = 256;

export type LoggedTick = { commands: Command[]; steps: number };

/** What writer and reader both know, and so need not be written. */
class Context {
  step = 0;
  readonly memberIds: string[] = [];
  readonly buttons: number[] = [];

  meet(command: Command): void {
    if (command.type !== "join" || this.memberIds.includes(command.memberId)) return;
    this.memberIds.push(command.memberId);
    this.buttons.push(0);
  }
}

export class CommandLog {
  #pieces: readonly string[];
  #piecesLength: number;
  readonly #codes: number[];
  #context = new Context();

  /** A log that goes on from earlier pieces has to `open` first. */
  constructor(pieces: readonly string[] = [], tail = "") {
    this.#codes = Array.from({ length: tail.length }, (_, at) => tail.charCodeAt(at));
    this.#pieces = pieces;
    this.#piecesLength = pieces.reduce((sum, { length }) => sum + length, 0);
  }

  get pieces(): readonly string[] {
    return this.#pieces;
  }

  get tail(): string {
    return this.#codes.map((code) => String.fromCharCode(code)).join("");
  }

  get length(): number {
    return this.#piecesLength + this.#codes.length;
  }

  get text(): string {
    return this.#pieces.join("") + this.tail;
  }

  /** The game has been built from its save, with nobody in it and its clock at zero. */
  open(): void {
    this.#write(Entry.open);
    this.#context = new Context();
  }

  tick(commands: readonly Command[], steps: number): void {
    for (const command of commands) this.#command(command);
    this.#write(steps === STEPS_PER_TICK ? Entry.tick : Entry.shortTick);
    if (steps !== STEPS_PER_TICK) this.#write(steps);
    this.#context.step += steps;
    if (this.#codes.length < PIECE_LENGTH) return;
    this.#pieces = [...this.#pieces, this.tail];
    this.#piecesLength += this.#codes.length;
    this.#codes.length = 0;
  }

  /** A packet's number is left out: only its sender's clock has a use for it. */
  #command(command: Command): void {
    const context = this.#context;
    const seat = command.type === "input" ? context.memberIds.indexOf(command.memberId) : -1;
    if (command.type !== "input" || seat < 0) {
      const json = JSON.stringify(command);
      this.#write(Entry.command);
      this.#write(json.length);
      for (let at = 0; at < json.length; at++) this.#codes.push(json.charCodeAt(at));
      context.meet(command);
      return;
    }
    const { packet, arrivalStep } = command;
    this.#write(Entry.input + seat);
    this.#write(packet.viewLagSteps);
    this.#write(packet.changes.length);
    this.#writeSigned(arrivalStep - context.step);
    for (const { step, buttons } of packet.changes) {
      this.#writeSigned(step - context.step);
      this.#write(buttons ^ (context.buttons[seat] as number));
      context.buttons[seat] = buttons;
    }
  }

  #writeSigned(number: number): void {
    this.#write(number < 0 ? -2 * number - 1 : 2 * number);
  }

  #write(number: number): void {
    let left = number;
    for (; left >= MORE; left >>>= 5) this.#codes.push(DIGITS.charCodeAt(MORE + (left % MORE)));
    this.#codes.push(DIGITS.charCodeAt(left));
  }
}

/** Throws on text that no `CommandLog` wrote. */
export function* readLog(text: string): Generator<LoggedTick | "open", undefined> {
  let at = 0;
  const read = (): number => {
    const digit = at < text.length ? DIGITS.indexOf(text.charAt(at++)) : -1;
    if (digit < 0) throw new SyntaxError(`The log of commands is damaged at character ${at}.`);
    return digit < MORE ? digit : digit - MORE + MORE * read();
  };
  let context = new Context();
  const readStep = () => {
    const number = read();
    return context.step + (number % 2 ? -(number + 1) / 2 : number / 2);
  };
  const readInput = (seat: number): Command => {
    const [viewLagSteps, length, arrivalStep] = [read(), read(), readStep()];
    const changes = Array.from({ length }, () => {
      const step = readStep();
      const buttons = (context.buttons[seat] as number) ^ read();
      context.buttons[seat] = buttons;
      return { step, buttons };
    });
    const memberId = context.memberIds[seat] as string;
    return { type: "input", memberId, packet: { number: 0, viewLagSteps, changes }, arrivalStep };
  };

  const commands: Command[] = [];
  while (at < text.length) {
    const entry = read();
    if (entry >= Entry.input) commands.push(readInput(entry - Entry.input));
    else if (entry === Entry.command) {
      const length = read();
      const command: Command = JSON.parse(text.slice(at, at + length));
      at += length;
      context.meet(command);
      commands.push(command);
    } else if (entry === Entry.open) {
      context = new Context();
      yield "open";
    } else {
      const steps = entry === Entry.tick ? STEPS_PER_TICK : read();
      context.step += steps;
      yield { commands: commands.splice(0), steps };
    }
  }
}
