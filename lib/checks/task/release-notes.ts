import type { TaskType } from '../../resolve/profile.ts';
import type { Change } from '../change.ts';

const CHANGELOG = /(^|\/)(change(s|log)|history|news|releases|release[-_]?notes)(\.\w+)?$/i;
/** One file for each change, as towncrier and reno keep them. */
const FRAGMENT = /(^|\/)(newsfragments|news|changes|changelog(\.d)?|releasenotes)\/./i;
/** A heading in Markdown or reStructuredText, or a key of YAML. */
const HEADING = /^#+ (.+)|^(\w.*)\n[-=~^]{3,}$|^\**(\w[\w ]*)\**:\**$/gm;
const BREAKING =
  /^\W*(?:(?:api |bc[ -])?break(?:ing)?|(?:backwards?[ -])?incompatible)(?: changes?)?(?:$|[:*\])!]| [-–—] )/i;

interface Entry {
  /** Its heading, or the kind that a fragment's name gives. */
  kind: string;
  text: string;
}

function taskNamedBy(text: string = ''): TaskType | undefined {
  if (/^\W*(?:bug|fix|security)/i.test(text)) return 'bugfix';
  return /^\W*(?:feat|add|new\b)/i.test(text) ? 'feature' : undefined;
}

function headingsIn(text: string): string[] {
  return [...text.matchAll(HEADING)].map(([, ...names]) => names.join(''));
}

/** The entries that the change adds to the project's release notes. */
function newEntries(change: Change): Entry[] {
  return change.files.flatMap(({ path: file }) => {
    const isFragment = FRAGMENT.test(file);
    const text = ((isFragment || CHANGELOG.test(file)) && change.read('change', file)) || '';
    if (isFragment) return [...file.split('.').slice(1), ...headingsIn(text)].map((kind) => ({ kind, text }));
    const lines = text.split('\n');
    // An indented bullet is a detail of an entry, unless the file indents its entries too.
    const bullet = /^( *)[-*] /m.exec(text)?.[1] === '  ' ? /^ {0,2}[-*] / : /^ ?[-*] /;
    return (text ? change.linesOf(file) : []).flatMap((line) => {
      const entry = lines[line - 1] ?? '';
      const kind = (): string => headingsIn(lines.slice(0, line).join('\n')).at(-1) ?? '';
      return bullet.test(entry) ? { kind: kind(), text: entry } : [];
    });
  });
}

/** The task that the change files itself under in the release notes, if it is only one. */
export function taskInReleaseNotes(change: Change): TaskType | undefined {
  const entries = newEntries(change);
  const filed = entries.flatMap(({ kind }) => taskNamedBy(kind) ?? []);
  const tasks = new Set(filed.length > 0 ? filed : entries.flatMap(({ text }) => taskNamedBy(text) ?? []));
  return tasks.size === 1 ? [...tasks][0] : undefined;
}

/** Whether the change adds entries, and calls each of them a refactor. */
export function isRefactorInReleaseNotes(change: Change): boolean {
  const entries = newEntries(change);
  return entries.length > 0 && entries.every(({ text }) => /^\W*refactor\b/i.test(text));
}

/** The new entries that are filed or marked as breaking. */
export function breaksInReleaseNotes(change: Change): string[] {
  return newEntries(change).flatMap(({ kind, text }) =>
    BREAKING.test(kind) || BREAKING.test(text) ? text.trim() : [],
  );
}
