import { type Frontmatter, readFrontmatter } from './frontmatter.ts';
import { type Fence, type Heading, type Structure, scanMarkdown } from './markdown.ts';

/** A Markdown file, parsed once. Lines count from 1, from the top of the file. */
export class Document {
  /** The text as it was saved. */
  readonly raw: string;
  readonly encoding: 'utf8' | 'utf16le';
  /** The text without a BOM, and with LF for CRLF. Everything else here describes this. */
  readonly text: string;
  readonly frontmatter: Frontmatter | undefined;
  #lines: string[] | undefined;
  #structure: Structure | undefined;
  #derived: Map<unknown, unknown> | undefined;

  /** Throws a `limit` error, which names `file`, for frontmatter past a limit. */
  constructor(raw: string, file: string, encoding: Document['encoding'] = 'utf8') {
    this.raw = raw;
    this.encoding = encoding;
    this.text = raw.replace(/^\uFEFF/, '').replaceAll(this.crOnly ? '\r' : '\r\n', '\n');
    this.frontmatter = readFrontmatter(this.text, file);
  }

  /** Its lines end in a bare CR, which the client does not take for a line ending. */
  get crOnly(): boolean {
    return !this.raw.includes('\n') && this.raw.includes('\r');
  }

  /** The frontmatter's fields, as their author meant them. */
  get data(): Readonly<Record<string, unknown>> {
    return this.frontmatter?.data ?? {};
  }

  get body(): string {
    return this.text.slice(this.frontmatter?.bodyOffset ?? 0);
  }

  get bodyLine(): number {
    return (this.frontmatter?.endLine ?? 0) + 1;
  }

  get lines(): readonly string[] {
    this.#lines ??= this.text.split('\n');
    return this.#lines;
  }

  get fences(): readonly Fence[] {
    return this.#scanned().fences;
  }

  get headings(): readonly Heading[] {
    return this.#scanned().headings;
  }

  isFenced(line: number): boolean {
    return this.#scanned().fenced[line] === 1;
  }

  /** The line of a top-level frontmatter key, or 1 if it has none. */
  lineOf(key: string): number {
    const line = this.frontmatter?.keyLines.get(key);
    return line ?? 1;
  }

  /** What `derive` makes of this document, worked out once. */
  derived<T>(derive: (document: Document) => T): T {
    this.#derived ??= new Map();
    if (!this.#derived.has(derive)) this.#derived.set(derive, derive(this));
    return this.#derived.get(derive) as T;
  }

  /** Lets go of the lines and all that was derived. They take several times the text's memory, and come back if asked for. */
  release(): void {
    this.#lines = undefined;
    this.#structure = undefined;
    this.#derived = undefined;
  }

  #scanned(): Structure {
    this.#structure ??= scanMarkdown(this.lines, this.bodyLine);
    return this.#structure;
  }
}
