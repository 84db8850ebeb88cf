import fs from 'node:fs';
import path from 'node:path';
import { isFile, realPath } from '../core/disk.ts';
import { isInside, toPosix } from '../core/paths.ts';
import type { Issue } from '../generated/pr-review-loop/findings.ts';

export interface Grounding {
  /** Those whose quote is there, with their lines corrected to where it is. */
  issues: Issue[];
  dropped: { issue: Issue; reason: string }[];
}

/** How far a quote may lie from the lines that its issue names. */
export const DEFAULT_TOLERANCE = 5;

const ELISION = /^[ \t]*(?:(?:\/\/|#) ?)?(?:\.{3}|…)[ \t]*$/m;

function squeeze(text: string): string {
  return text.replace(/\s+/g, '');
}

/** The first and last line of each place that holds the quote, however either is indented or wrapped. */
function placesOf(quote: string, text: string): [first: number, last: number][] {
  const lines = text.split('\n').map(squeeze);
  const lineOfCharacter = lines.flatMap((line, index) => Array<number>(line.length).fill(index + 1));
  const squeezed = lines.join('');
  const places: [number, number][] = [];
  for (let at = squeezed.indexOf(quote); at !== -1; at = squeezed.indexOf(quote, at + 1)) {
    places.push([lineOfCharacter[at] ?? 0, lineOfCharacter[at + quote.length - 1] ?? 0]);
  }
  return places;
}

/** A quote as given, and without what a model copies along: a diff's marks, a listing's line numbers, Markdown's ticks. */
function readingsOf(quoted: string): string[] {
  const unfenced = quoted.trim().replace(/^```.*\n|^`|\n```$|`$/g, '');
  const readings = [
    quoted,
    unfenced,
    unfenced.replace(/^\+/gm, ''),
    unfenced.replace(/^ {0,8}\d+(?:\t|→|:| ?\|)/gm, ''),
  ];
  return [...new Set(readings.filter((reading) => /[\p{L}\p{N}]/u.test(reading)).map(squeeze))];
}

/** A quote that skips lines is placed by its first part, provided that the others follow it in the file. */
function placesOfParts(quote: string, text: string): [first: number, last: number][] {
  const parts = quote.split(ELISION).map(squeeze).filter(Boolean);
  const squeezed = squeeze(text);
  let from = 0;
  for (const part of parts) {
    const at = squeezed.indexOf(part, from);
    if (at === -1) return [];
    from = at + part.length;
  }
  return parts[0] && /[\p{L}\p{N}]/u.test(parts[0]) ? placesOf(parts[0], text) : [];
}

/** The path as given, unless it names a file only without Windows' slashes or a diff's `a/` or `b/`. */
function fileNamed(file: string, folder: string): string {
  if (file.includes('\0')) return folder;
  const slashed = file.replaceAll('\\', '/');
  const readings = [file, slashed, slashed.replace(/^[ab]\//, '')].map((name) => path.resolve(folder, name));
  return readings.find((name) => isFile(name)) ?? path.resolve(folder, file);
}

/** The issue at the lines where its quote is, or why it has no ground. */
function locate(issue: Issue, folder: string, tolerance: number): Issue | string {
  const { file, line_start: start, line_end: end, quoted_code: quoted } = issue;
  const target = realPath(fileNamed(file, folder));
  if (!isInside(folder, target)) return `${file} is outside the repository`;
  if (!isFile(target)) return `${file} does not exist`;
  const readings = readingsOf(quoted);
  if (readings.length === 0) return 'it quotes no code';
  const text = fs.readFileSync(target, 'utf8');
  const places = [...readings.flatMap((quote) => placesOf(quote, text)), ...placesOfParts(quoted, text)];
  const distance = ([first, last]: [number, number]): number => Math.max(0, start - last, first - Math.max(start, end));
  const [nearest] = places.sort((a, b) => distance(a) - distance(b));
  if (!nearest) return `its quoted code is not in ${file}`;
  if (distance(nearest) > tolerance) return `its quoted code is at ${file}:${nearest[0]}, not near line ${start}`;
  return { ...issue, file: toPosix(path.relative(folder, target)), line_start: nearest[0], line_end: nearest[1] };
}

/** Keeps an issue only if its quoted code is in that file of `folder`, at about those lines. */
export function groundIssues(issues: Issue[], folder: string, tolerance: number = DEFAULT_TOLERANCE): Grounding {
  const grounding: Grounding = { issues: [], dropped: [] };
  for (const issue of issues) {
    const found = locate(issue, realPath(folder), tolerance);
    if (typeof found === 'string') grounding.dropped.push({ issue, reason: found });
    else grounding.issues.push(found);
  }
  return grounding;
}
