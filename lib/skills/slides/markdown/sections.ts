import { RegistryError } from '../../../core/errors.ts';
import { scanMarkdown } from '../../../items/markdown.ts';

/** A paragraph or a list item, unwrapped. */
export interface Point {
  text: string;
  /** Unset for a paragraph. */
  item?: { indent: number; numbered: boolean };
}

export interface Row {
  cells: string[];
  line: number;
}

export type Figure = { line: number } & ({ rows: Row[]; chart: string | undefined } | { path: string; alt: string });

/** A heading, and what stands between it and the next. Its texts are still Markdown. */
export interface Section {
  level: number;
  title: string;
  line: number;
  points: Point[];
  figures: Figure[];
  notes: string[];
}

/** How a slide starts in an outline that was typed without headings. */
export const SLIDE_NUMBER = /^slide \d+ ?[:.–—-] ?(?=\S)/i;
const ITEM = /^(\s*)(?:[-*+•◦▪–]|(\d{1,3})[.)])(?:\s+(?:\[[ x]\] )?|$)/;
const BREAK = /^(?:[-*_] ?){3,}$/;
const UNDERLINE = /^(?:={3,}|-{3,})$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const IMAGE = /!\[([^[\]]{0,1000})\]\(<?((?:[^()<>"]|\([^()]{0,200}\)){1,1000})>?(?: ?"[^"]{0,500}")?\)/g;
const NOTES = /^[*_]{0,2}(?:speaker notes?|notes)[*_]{0,2}:[*_]{0,2}/i;
const CHART = /^chart(?: type)?: *(\w+(?: \w+)??)(?: chart| graph)?$/;
const CHART_KINDS = ['column', 'bar', 'line', 'pie', 'stacked column', 'stacked bar'];
const START_A_SLIDE = 'Start each slide with its title, as in "## Costs fell".';

function cellsOf(text: string): string[] {
  return text.replace(/^\||(?<!\\)\|$/g, '').split(/(?<!\\)\|/);
}

/** Reads one line at a time. A blank line closes the point or the table that is open. */
class SectionReader {
  readonly #sections: Section[] = [];
  readonly #file: string;
  #section: Section | undefined;
  #point: Point | undefined;
  #rows: Row[] | undefined;
  /** A `Chart:` line that waits for its table. */
  #chart: { kind: string; line: number } | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  heading(level: number, title: string, line: number): void {
    this.#refuseLoneChart();
    this.#section = { level, title, line, points: [], figures: [], notes: [] };
    this.#sections.push(this.#section);
    [this.#point, this.#rows] = [undefined, undefined];
  }

  read(raw: string, line: number, next: string): void {
    const text = raw.trim().replace(/^(?:> ?)+/, '');
    if (BREAK.test(text)) this.#section = undefined;
    if (!text || BREAK.test(text)) [this.#point, this.#rows] = [undefined, undefined];
    else if (!this.#section) throw this.#fault(line, 'this is under no heading', START_A_SLIDE);
    else if (this.#section.notes.length > 0 || NOTES.test(text)) this.#section.notes.push(text.replace(NOTES, ''));
    else if (!this.#readTable(this.#section, text, line, next)) this.#readPoint(this.#section, raw, line);
  }

  finish(): Section[] {
    this.#refuseLoneChart();
    if (this.#sections.length === 0) throw this.#fault(1, 'has no heading', START_A_SLIDE);
    return this.#sections;
  }

  #fault(line: number, message: string, hint: string): RegistryError {
    return new RegistryError('bad-input', message, { file: this.#file, line, hint });
  }

  #refuseUnknownChart(): void {
    if (!this.#chart || CHART_KINDS.includes(this.#chart.kind)) return;
    throw this.#fault(
      this.#chart.line,
      `there is no "${this.#chart.kind}" chart`,
      `Use one of: ${CHART_KINDS.join(', ')}.`,
    );
  }

  #refuseLoneChart(): void {
    if (this.#chart)
      throw this.#fault(this.#chart.line, 'this chart has no table', 'Put a table of its data below it.');
  }

  #readTable({ figures }: Section, text: string, line: number, next: string): boolean {
    const kind = CHART.exec(text.toLowerCase().replace(/[*_`]/g, '').replace(/\s+/g, ' '))?.[1];
    // Below a table, such a line is its caption.
    if (kind && (CHART_KINDS.includes(kind) || figures.length === 0)) this.#chart = { kind, line };
    else if (text.includes('|') && (this.#rows || TABLE_RULE.test(next))) {
      if (!this.#rows) {
        this.#refuseUnknownChart();
        this.#rows = [];
        figures.push({ line, rows: this.#rows, chart: this.#chart?.kind });
        [this.#point, this.#chart] = [undefined, undefined];
      }
      if (this.#rows.length !== 1 || !TABLE_RULE.test(text)) this.#rows.push({ cells: cellsOf(text), line });
    } else return false;
    return true;
  }

  #readPoint({ points, figures }: Section, raw: string, line: number): void {
    for (const [, alt = '', path = ''] of raw.matchAll(IMAGE)) {
      if (!alt.trim()) throw this.#fault(line, 'this image has no alt text', 'Say what it shows: ![Six docks](a.png).');
      figures.push({ line, alt, path: path.trim() });
    }
    const rest = raw.replace(IMAGE, '').replace(/^(?:> ?)+/, '');
    const [mark, indent = '', number] = ITEM.exec(rest) ?? [];
    const text = rest.slice(mark?.length).trim();
    if (this.#point && mark === undefined) this.#point.text += ` ${text}`;
    else if (text) {
      const item = { indent: indent.replaceAll('\t', '    ').length, numbered: number !== undefined };
      this.#point = mark === undefined ? { text } : { text, item };
      points.push(this.#point);
    }
  }
}

/** `lines` are blank where the file has its frontmatter and its comments. */
export function sectionsOf(lines: string[], file: string): Section[] {
  const { headings, fences } = scanMarkdown(lines);
  if (fences[0]) {
    const hint = 'Show it as an image, or put its lines in a list.';
    throw new RegistryError('bad-input', 'a slide cannot hold a code block', { file, line: fences[0].startLine, hint });
  }
  const headingAt = new Map(headings.map((heading) => [heading.line, heading]));
  const reader = new SectionReader(file);
  for (let line = 1; line <= lines.length; line++) {
    const [before = '', raw = '', next = ''] = [lines[line - 2], lines[line - 1], lines[line]?.trim()];
    const heading = headingAt.get(line);
    if (heading) reader.heading(heading.level, heading.title, line);
    else if (SLIDE_NUMBER.test(raw.replaceAll('*', ''))) reader.heading(2, raw, line);
    else if (UNDERLINE.test(next) && !before.trim() && /^[^\s|!]/.test(raw) && !ITEM.test(raw) && !NOTES.test(raw)) {
      reader.heading(next.startsWith('=') ? 1 : 2, raw, line++);
    } else reader.read(raw, line, next);
  }
  return reader.finish();
}
