import path from 'node:path';
import { tailsOf } from '../../core/paths.ts';
import { elementsOf } from './xml.ts';

/** For each file as the report names it, its executable lines and whether each one ran. */
export type Coverage = Map<string, Map<number, boolean>>;

function record(coverage: Coverage, file: string, line: number, hits: number): void {
  const lines = coverage.get(file) ?? new Map<number, boolean>();
  coverage.set(file, lines.set(line, hits > 0 || lines.get(line) === true));
}

/** The lines that start a named function which nothing called, and no function that something did. */
function uncalledIn(section: string): Set<number> {
  const starts = new Map<string, number[]>();
  for (const [, line, name = ''] of section.matchAll(/^FN:(\d+),(?:\d+,)?(.+)/gm)) {
    if (!starts.has(name)) starts.set(name, []);
    starts.get(name)?.push(Number(line));
  }
  const [uncalled, called] = [new Set<number>(), new Set<number>()];
  for (const [, calls, name = ''] of section.matchAll(/^FNDA:(\d+),(.+)/gm)) {
    const line = starts.get(name)?.shift() ?? 0;
    if (Number(calls) > 0) called.add(line);
    else if (!name.includes('anonymous')) uncalled.add(line);
  }
  for (const line of called) uncalled.delete(line);
  return uncalled;
}

function readLcov(text: string): Coverage {
  const coverage: Coverage = new Map();
  for (const section of text.split(/^SF:/m).slice(1)) {
    const file = /.*/.exec(section)?.[0] ?? '';
    if (!coverage.has(file)) coverage.set(file, new Map());
    const counts = [...section.matchAll(/^DA:(\d+),(\d+)/gm)].map(
      ([, line, hits]) => [Number(line), Number(hits)] as const,
    );
    const uncalled = uncalledIn(section);
    for (const [at, [line, hits]] of counts.entries()) {
      // Loading a file runs the line that defines a function. Where that line is all of it, no body shows the gap.
      const isOnlyDefined = uncalled.has(line) && counts[at + 1]?.[1] !== 0;
      record(coverage, file, line, isOnlyDefined ? 0 : hits);
    }
  }
  return coverage;
}

/** A file is named from one of the report's `source` folders, and only the disk can say from which. */
async function readCobertura(text: string, exists: (file: string) => boolean): Promise<Coverage> {
  const coverage: Coverage = new Map();
  const sources: string[] = [];
  let file = '';
  for (const { name, attributes, text: content } of await elementsOf(text, 'coverage report')) {
    if (name === 'source') sources.push(content.trim());
    if (name === 'line') record(coverage, file, Number(attributes.number), Number(attributes.hits));
    if (name === 'class') {
      const { filename = '' } = attributes;
      file = sources.map((source) => path.join(source, filename)).find(exists) ?? filename;
      if (!coverage.has(file)) coverage.set(file, new Map());
    }
  }
  return coverage;
}

/** Go names a file by its import path, and counts blocks of lines. */
function readGoProfile(text: string): Coverage {
  const coverage: Coverage = new Map();
  for (const [, file = '', from, to, hits] of text.matchAll(/^([^:\n]+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)$/gm)) {
    for (let line = Number(from); line <= Number(to); line++) record(coverage, file, line, Number(hits));
  }
  return coverage;
}

/** Reads lcov, Cobertura or a Go profile. Files are named relative to `folder`, with `/`, where they can be found there. */
export async function readCoverage(text: string, folder: string, exists: (file: string) => boolean): Promise<Coverage> {
  const isXml = text.trimStart().startsWith('<');
  const read = text.startsWith('mode: ') ? readGoProfile : readLcov;
  const located: Coverage = new Map();
  for (const [name, lines] of isXml ? await readCobertura(text, exists) : read(text)) {
    const relative = path.relative(folder, path.resolve(folder, name)).replaceAll('\\', '/');
    const file = tailsOf(relative).find(exists) ?? relative;
    if (!located.has(file)) located.set(file, new Map());
    for (const [line, ran] of lines) record(located, file, line, Number(ran));
  }
  return located;
}
