import { type Heading, scanMarkdown } from '../../../items/markdown.ts';
import type { Place } from '../engagement.ts';
import { readText } from './text.ts';

/** A Markdown file. Comments and fenced code are blank in `lines`, so that an example is never read as an entry. */
export interface Page {
  file: string;
  text: string;
  lines: string[];
  headings: Heading[];
}

/** A paragraph or a list item, unwrapped, without its bullet. */
export interface Block {
  text: string;
  line: number;
}

export interface TableRow {
  /** By the column's heading, in lower case. */
  cells: Record<string, string | undefined>;
  line: number;
}

export interface PageTable {
  columns: string[];
  rows: TableRow[];
}

const BULLET = /^(?:[-*+•]|\d{1,3}[.)])\s+/;
const LABEL = /^[*_]{0,2}[a-z]{1,20}[*_]{0,2} ?:/i;
const TABLE_RULE = /^[\s|:-]+$/;

function withoutComments(text: string): string {
  return text.replace(/(?<!\\)<!--[\s\S]*?(?:-->|$)/g, (comment) => comment.replace(/[^\n]/g, ''));
}

export function readPage(place: Place): Page {
  const text = readText(place);
  const lines = withoutComments(text).replaceAll('\u00a0', ' ').split('\n');
  const { headings, fenced } = scanMarkdown(lines);
  return { file: place.name, text, lines: lines.map((line, index) => (fenced[index + 1] ? '' : line)), headings };
}

export function withoutEmphasis(text: string): string {
  return text.replace(/(?<!\\)(?:[*`]|__)/g, '').trim();
}

export function unescapeMarkdown(text: string): string {
  return text.replace(/\\([!-/:-@[-`{-~])/g, '$1');
}

export function blocksUnder({ lines }: Page, heading: Heading): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (let line = heading.line + 1; line <= heading.endLine; line++) {
    const text = lines[line - 1]?.trim() ?? '';
    if (!text || /^#{1,6} |^[-*_]{3,}$/.test(text)) open = undefined;
    else if (open && !BULLET.test(text) && !LABEL.test(text)) open.text += ` ${text}`;
    else {
      open = { text: text.replace(BULLET, ''), line };
      blocks.push(open);
    }
  }
  return blocks;
}

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim());
}

/** The tables that have all of `columns`. A row cut off from its table by a blank line still belongs to it. */
export function tablesWith({ lines }: Page, ...columns: string[]): PageTable[] {
  const tables: PageTable[] = [];
  const filled = lines.flatMap((text, index) => (text.trim() ? { text, line: index + 1 } : []));
  const isRule = (text: string = ''): boolean => text.includes('|') && text.includes('-') && TABLE_RULE.test(text);
  let open: PageTable | undefined;
  for (const [index, { text, line }] of filled.entries()) {
    if (isRule(text)) continue;
    const cells = cellsOf(text);
    if (cells.length < 2) open = undefined;
    else if (isRule(filled[index + 1]?.text)) {
      open = { columns: cells.map((cell) => withoutEmphasis(cell).toLowerCase()), rows: [] };
      tables.push(open);
    } else open?.rows.push({ cells: Object.fromEntries(open.columns.map((name, at) => [name, cells[at]])), line });
  }
  return tables.filter((table) => columns.every((name) => table.columns.includes(name)));
}

export function rowsWith(page: Page, ...columns: string[]): TableRow[] {
  return tablesWith(page, ...columns).flatMap(({ rows }) => rows);
}
