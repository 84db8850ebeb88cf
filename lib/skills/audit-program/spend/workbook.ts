import { RegistryError } from '../../../core/errors.ts';
import { MB } from '../../../core/units.ts';
import { type Archive, corrupt, openArchive } from '../../office/archive.ts';
import { type Relationship, relationshipId, relationshipsOf } from '../../office/relationships.ts';
import { type Attributes, child, childrenNamed, readXml, walkXml } from '../../office/xml.ts';
import type { Place } from '../engagement.ts';

export type Cell = string | number;
export type Rows = Map<number, (Cell | undefined)[]>;

const LIMITS = { fileBytes: 200 * MB, parts: 10_000, unpackedBytes: 1000 * MB };
const LAST_COLUMN = 16_383;

function findSheet(archive: Archive, name: string): { sheet: string; parts: Relationship[] } {
  const main = relationshipsOf(archive, '').find(({ type }) => type === 'officeDocument')?.part;
  const sheets = main ? childrenNamed(child(readXml(archive, main), 'sheets'), 'sheet') : [];
  if (!main || sheets.length === 0) throw corrupt(archive.file, 'it is not an .xlsx workbook');
  const names = sheets.map(({ attributes }) => attributes.name ?? '');
  const found = sheets[names.findIndex((other) => other.trim().toLowerCase() === name.trim().toLowerCase())];
  const parts = relationshipsOf(archive, main);
  const sheet = found && parts.find(({ id }) => id === relationshipId(found.attributes))?.part;
  if (sheet) return { sheet, parts };
  const hint = `Name one with --sheet. It has: ${names.join(', ')}.`;
  throw new RegistryError('invalid-input', `has no sheet named "${name}"`, { file: archive.file, hint });
}

/** Gathers the text of a cell or a shared string, leaving out its formula and its phonetic guide. */
class CellText {
  #text = '';
  #reading = false;
  #phonetic = false;

  open(name: string): void {
    this.#phonetic ||= name === 'rPh';
    this.#reading = (name === 'v' || name === 't') && !this.#phonetic;
  }

  add(text: string): void {
    if (this.#reading) this.#text += text;
  }

  close(name: string): void {
    this.#reading = false;
    if (name === 'rPh') this.#phonetic = false;
  }

  /** Office writes a control character as `_x000D_`. */
  take(): string {
    const text = this.#text;
    this.#text = '';
    return text.replace(/_x([0-9a-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}

function sharedStrings(archive: Archive, part: string): string[] {
  const strings: string[] = [];
  const content = new CellText();
  walkXml(archive, part, {
    open: (name) => content.open(name),
    text: (text) => content.add(text),
    close(name: string): void {
      content.close(name);
      if (name === 'si') strings.push(content.take());
    },
  });
  return strings;
}

function columnIndex(reference: string): number {
  const letters = [...reference.replace(/[^A-Z]/g, '')];
  return Math.min(letters.reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1, LAST_COLUMN);
}

function cellValue(type: string, text: string, strings: string[]): Cell {
  if (text === '') return text;
  if (type === 's') return strings[Number(text)] ?? '';
  return type === 'n' && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Streams one sheet and keeps only the rows that are `wanted`, by their number. */
export function readSheetRows(place: Place, name: string, wanted: (row: number) => boolean): Rows {
  const archive = openArchive(place.location, place.name, LIMITS);
  const { sheet, parts } = findSheet(archive, name);
  const strings = parts
    .filter(({ type }) => type === 'sharedStrings')
    .flatMap(({ part }) => sharedStrings(archive, part));
  const rows: Rows = new Map();
  const content = new CellText();
  let cells: Cell[] | undefined;
  let [row, column, type] = [0, -1, 'n'];
  walkXml(archive, sheet, {
    // A writer may leave out the position of a row or cell that follows the one before.
    open(element: string, { r: position, t: kind = 'n' }: Attributes): void {
      if (element === 'row') {
        [row, column] = [position ? Number(position) : row + 1, -1];
        cells = wanted(row) ? [] : undefined;
        if (cells) rows.set(row, cells);
      }
      if (!cells) return;
      if (element === 'c') [column, type] = [position ? columnIndex(position) : column + 1, kind];
      content.open(element);
    },
    text: (text) => content.add(text),
    close(element: string): void {
      content.close(element);
      if (cells && element === 'c') cells[column] = cellValue(type, content.take(), strings);
    },
  });
  return rows;
}
