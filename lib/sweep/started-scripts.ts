import { dirname, join } from 'node:path/posix';
import type { Origin } from '../audit/rule.ts';
import type { Item } from '../items/item.ts';
import { quietly } from './create-origin.ts';

const IN_PLUGIN = /\$\{?CLAUDE_PLUGIN_ROOT\}?(?:\\?")?\/([\w@+./-]{1,300}\.(?:\w{0,2}sh|[cm]?[jt]s|py|rb|pl|ps1))\b/g;

/** The scripts that a plugin's hooks and servers name, and that lie outside its items and its usual folders for scripts. */
export function unreadScriptsOf({ looseFiles }: Origin, items: readonly Item[]): string[] {
  const settings = looseFiles.flatMap(({ path, read }) => (path.endsWith('.json') && quietly(read)?.toString()) || []);
  const named = new Set(Array.from(settings.join('\n').matchAll(IN_PLUGIN), ([, file = '']) => join(file)));
  if (named.size === 0) return [];
  const ofItems = items.flatMap(({ path, files }) => [path, ...files.map((file) => join(dirname(path), file.path))]);
  const known = new Set([...looseFiles.map(({ path }) => path), ...ofItems]);
  return [...named].filter((file) => !known.has(file) && !file.startsWith('../'));
}
