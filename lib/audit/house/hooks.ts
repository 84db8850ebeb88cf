import path from 'node:path';
import type { Item } from '../../items/item.ts';
import type { Context } from '../rule.ts';

/** A shell script without its lines of comment. */
export function codeOf({ document }: Item): string {
  return document.text.replace(/^[ \t]*#.*/gm, '');
}

function hookGroups(bytes: Buffer | undefined): [event: string, group: { matcher?: unknown }][] {
  try {
    const events: Record<string, object[]> = JSON.parse(bytes?.toString().trim() ?? '{}').hooks ?? {};
    return Object.entries(events).flatMap(([event, groups]) =>
      groups.map((group): [string, object] => [event, { ...group }]),
    );
  } catch {
    return [];
  }
}

const FILE_TOOL = /\b(?:Edit|MultiEdit|NotebookEdit|Read|Write)\b/;
const HANDLES_A_FILE = /\b(?:file_?path|Edit ?\| ?Write|Write ?\| ?Edit)\b|\$\{?file\b/i;
const ON_ANOTHER_TOOL = /tool_input\.command|\b(?:Agent|Bash|Skill|Task) tool\b/;

/** The settings that register a hook say which tools it runs on. For one that none registers, its text has to. */
export function isFileToolHook(item: Item, context: Context): boolean {
  if (item.kind !== 'hook') return false;
  const { dir, base } = path.posix.parse(item.path);
  const registrations = ['hooks.json', '../settings.json', '../settings.local.json']
    .flatMap((file) => hookGroups(context.originOf(item)?.read(path.posix.join(dir, file))))
    .filter(([, group]) => JSON.stringify(group).includes(`/${base}`));
  if (registrations.length > 0) {
    return registrations.some(([event, { matcher }]) => event.includes('ToolUse') && FILE_TOOL.test(String(matcher)));
  }
  const { text } = item.document;
  return HANDLES_A_FILE.test(text) || (text.includes('PostToolUse') && !ON_ANOTHER_TOOL.test(text));
}
