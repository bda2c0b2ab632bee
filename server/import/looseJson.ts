// Reads what libGDX writes, of which JSON is a special case: quotes and commas are optional, and
// comments are allowed. No general parser reads its keys with spaces or its 64-bit numbers.
import { LIMITS } from "../../shared/protocol/limits.ts";
import { badFile, foreignFile, quote } from "./problems.ts";

/** Kept as text, because only a schema can tell whether a bare `0` is a number or a name. */
export class Scalar {
  constructor(
    readonly text: string,
    readonly isQuoted: boolean,
    readonly line: number,
  ) {}
}

export type Fields = Map<string, Tree>;
export type Tree = Scalar | Tree[] | Fields;

const KEY_END = /[:\r\n]|\/[/*]/g;
const VALUE_END = /[,\]}\r\n]|\/[/*]/g;
const QUOTE_END = /["\\\r\n]/g;
const LINE_END = /[\r\n]/g;
const SPACE = /\s/;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|(["\\/bfnrt]))/g;
const ESCAPED: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };

const withoutEscapes = (text: string) =>
  text.includes("\\")
    ? text.replace(ESCAPE, (_, hex: string | undefined, letter: string) =>
        hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPED[letter] ?? letter),
      )
    : text;

/** Takes one pass over the text. A refusal names the line. */
export const readLooseJson = (text: string): Fields | Tree[] => new Reader(text).readAll();

class Reader {
  readonly #text: string;
  #at = 0;
  #line = 1;

  constructor(text: string) {
    this.#text = text;
  }

  readAll(): Fields | Tree[] {
    const first = this.#peek();
    if (first === undefined) throw badFile("The file is empty.");
    if (first !== "{" && first !== "[") throw foreignFile('a save starts with "{"');
    const tree = first === "{" ? this.#fields(1) : this.#list(1);
    if (this.#peek() !== undefined) throw this.#fault("there is more text after the save's end");
    return tree;
  }

  #value(depth: number): Tree {
    const first = this.#next();
    if (first === "{") return this.#fields(depth + 1);
    if (first === "[") return this.#list(depth + 1);
    if (first === '"') return new Scalar(this.#quoted(), true, this.#line);
    if (",:]}".includes(first)) throw this.#fault(`a value is missing before "${first}"`);
    return new Scalar(this.#bare(VALUE_END), false, this.#line);
  }

  #list(depth: number): Tree[] {
    this.#open(depth);
    const list: Tree[] = [];
    while (!this.#closes("]")) {
      list.push(this.#value(depth));
      this.#skipComma();
    }
    return list;
  }

  #fields(depth: number): Fields {
    this.#open(depth);
    const fields: Fields = new Map();
    while (!this.#closes("}")) {
      const line = this.#line;
      const isQuoted = this.#next() === '"';
      const key = isQuoted ? this.#quoted() : this.#bare(KEY_END);
      if (this.#next() !== ":") throw this.#fault(`":" is missing after ${quote(key)}`, line);
      this.#at++;
      if (fields.has(key)) throw this.#fault(`${quote(key)} is given twice. Remove one`, line);
      const value = this.#value(depth);
      // Otherwise the whole of the next line would pass for the value.
      if (!isQuoted && value instanceof Scalar && !value.isQuoted && value.line > line) {
        throw this.#fault(`${quote(key)} has no value`, line);
      }
      fields.set(key, value);
      this.#skipComma();
    }
    return fields;
  }

  #open(depth: number): void {
    if (depth > LIMITS.importNesting) {
      throw this.#fault(`the nesting is deeper than the limit of ${LIMITS.importNesting} levels`);
    }
    this.#at++;
  }

  #closes(bracket: string): boolean {
    const closes = this.#next() === bracket;
    if (closes) this.#at++;
    return closes;
  }

  #skipComma(): void {
    if (this.#peek() === ",") this.#at++;
  }

  #quoted(): string {
    const start = this.#at + 1;
    let end = this.#find(QUOTE_END, start);
    while (this.#text[end] === "\\") end = this.#find(QUOTE_END, end + 2);
    if (end === this.#text.length) throw this.#cutOff();
    if (this.#text[end] !== '"') throw this.#fault("a closing quote is missing");
    this.#at = end + 1;
    return withoutEscapes(this.#text.slice(start, end));
  }

  #bare(ending: RegExp): string {
    const start = this.#at;
    this.#at = this.#find(ending, start);
    return withoutEscapes(this.#text.slice(start, this.#at).trimEnd());
  }

  /** Where the pattern next starts, or the end of the text. */
  #find(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.exec(this.#text)?.index ?? this.#text.length;
  }

  #next(): string {
    const next = this.#peek();
    if (next === undefined) throw this.#cutOff();
    return next;
  }

  /** Moves past space and comments, and gives the character that follows. */
  #peek(): string | undefined {
    const text = this.#text;
    for (;;) {
      const next = text[this.#at];
      if (next === " ") this.#at++;
      else if (next === "/" && text[this.#at + 1] === "/") {
        this.#at = this.#find(LINE_END, this.#at);
      } else if (next === "/" && text[this.#at + 1] === "*") {
        const end = text.indexOf("*/", this.#at + 2);
        if (end < 0) throw this.#cutOff();
        this.#passTo(end + 2);
      } else if (next === undefined || (next > " " && next <= "~") || !SPACE.test(next))
        return next;
      else this.#passTo(this.#at + 1);
    }
  }

  #passTo(end: number): void {
    for (; this.#at < end; this.#at++) {
      const passed = this.#text[this.#at];
      if (passed === "\n" || (passed === "\r" && this.#text[this.#at + 1] !== "\n")) this.#line++;
    }
  }

  #fault(what: string, line = this.#line) {
    return badFile(`Line ${line} of the file: ${what}.`);
  }

  #cutOff() {
    return badFile(`The file is cut off: it ends at line ${this.#line}, before the save does.`);
  }
}
