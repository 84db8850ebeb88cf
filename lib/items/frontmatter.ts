import { RegistryError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { lineAt } from '../core/text.ts';
import { findBlock } from './frontmatter-block.ts';
import { type Entry, PROSE_KEYS, splitEntries } from './frontmatter-entries.ts';
import { isCutProse, readLeniently } from './lenient-yaml.ts';
import { parseYaml } from './real-yaml.ts';
import { readSimple } from './simple-yaml.ts';

export interface Frontmatter {
  /** `yaml`, or what follows the opening `---`. Any other language is never evaluated, and has no data. */
  language: string;
  /** The lines of the two `---` marks. */
  startLine: number;
  endLine: number;
  /** Offsets in the text: of what lies between the marks, and of the body. */
  sourceStart: number;
  sourceEnd: number;
  bodyOffset: number;
  data: Record<string, unknown>;
  /** Each top-level key with its lines, in the order written. */
  entries: readonly Entry[];
  /** The numbers of the lines that belong to no key. */
  strays: readonly number[];
  /** It keeps to the forms that every YAML parser reads alike. */
  simple: boolean;
  /** Why this is not valid YAML. `data` then holds a lenient reading. */
  error?: { line: number; message: string } | undefined;
}

type Reading = Pick<Frontmatter, 'data' | 'simple' | 'error'>;

function repeatedKey(entries: readonly Entry[]): Frontmatter['error'] {
  const seen = new Set<string>();
  const repeat = entries.find(({ key }) => seen.has(key) || !seen.add(key));
  return repeat && { line: repeat.line, message: `The key "${repeat.key}" is given twice` };
}

function isMiscased({ key, lines }: Entry, data: object): boolean {
  return !(key in data) && lines[0]?.toLowerCase().startsWith(key.toLowerCase()) === true;
}

function readFields(lines: string[], entries: Entry[], startLine: number, file: string): Reading {
  const isMisread = (entry: Entry, value: unknown): boolean =>
    PROSE_KEYS.has(entry.key) && ((value !== null && typeof value === 'object') || isCutProse(entry));
  const simple = readSimple(lines, entries);
  if (simple && !entries.some((entry) => isMisread(entry, simple[entry.key]))) return { data: simple, simple: true };

  const { data, error } = parseYaml(lines, file);
  const readEach = (): Reading['data'] =>
    Object.fromEntries(entries.map((entry) => [entry.key, readLeniently(entry, file)]));
  if (error) return { data: readEach(), simple: false, error: { ...error, line: startLine + error.line } };
  const misread = entries.some((entry) => isMisread(entry, data[entry.key]) || isMiscased(entry, data));
  return { data: misread ? readEach() : data, simple: false, error: repeatedKey(entries) };
}

/** Reads the frontmatter of a text with LF line endings and no BOM. Throws a `limit` error that names `file`. */
export function readFrontmatter(text: string, file: string): Frontmatter | undefined {
  const block = findBlock(text);
  if (!block) return undefined;
  const { language, sourceStart, sourceEnd, bodyOffset } = block;
  const source = text.slice(sourceStart, sourceEnd);
  const startLine = lineAt(text, block.start);
  if (Buffer.byteLength(source) > LIMITS.frontmatterBytes) {
    const hint = 'Move text to the body.';
    throw new RegistryError('limit', 'the frontmatter is over 64 KB', { file, line: startLine, hint });
  }
  const lines = source === '' || language !== 'yaml' ? [] : source.replace(/\n$/, '').split('\n');
  const { entries, strays } = splitEntries(lines, startLine + 1);
  const { data, simple, error } = readFields(lines, entries, startLine, file);
  return {
    language,
    startLine,
    endLine: lineAt(text, sourceEnd),
    sourceStart,
    sourceEnd,
    bodyOffset,
    entries,
    strays,
    data,
    simple,
    error,
  };
}
