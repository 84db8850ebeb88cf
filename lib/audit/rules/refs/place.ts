import { clipped } from '../../../core/shorten.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable } from '../../../items/kinds/kinds.ts';
import { PLUGIN_ROOT } from '../../../items/plugin/find-parts.ts';
import { findPaths, namesOneFile, type Reference } from '../../../items/references/find-paths.ts';
import { useOf } from '../../../items/references/judge-path.ts';
import { surroundingsOf } from '../../../items/references/read-surroundings.ts';
import type { Document } from '../../../syntax/document.ts';
import { type AuditedPlugin, pluginOf } from '../../plugin-of.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { lineCounter } from '../../texts.ts';

// The client keeps an installed plugin in a folder of its own choosing, and copies nothing from around it.

/** A path under `/home` is as often that of a server or a container, so only a Mac's and a PC's count. */
const IN_A_HOME = /(?<![\w./-])(?:\/Users|C:[\\/]Users)[\\/]([\w.-]{3,40})[\\/]([\w.\\/-]{3,200}\w)/g;
/** A stand-in for a person's name, or an account that every machine has. */
const NOBODY =
  /^(?:\.+$|you|my|user|name|some|example|dev|john|jane|alice|bob|foo|test|runner|shared|public|admin)|user(?:name)?$/i;
const OPENS =
  /(?:\b(?:read|load|follow|consult|run|execute)\b[^.;]{0,30}|(?:^\s*|[`(;&] ?)(?:cd|cat|source|(?:ba|z)?sh|node|python3?) )\W{0,2}$/i;
const ALLOWS_FOR_BOTH =
  /\b(?:manual|fall(?:ing|s)? ?back|standalone|otherwise|if (?:installed|not)|or,|legacy|overrid|if the project|if (?:it )?exists)/i;
const LONGEST_QUOTE = 100;

type Fault = Pick<Problem, 'issue' | 'fix' | 'cause'>;

function pathsInHomes(text: string): Reference[] {
  return [...text.matchAll(IN_A_HOME)].flatMap(({ 0: written, 1: person = '', 2: target = '', index: offset }) =>
    NOBODY.test(person) ? [] : { form: 'installed', written, target, offset },
  );
}

function inAuthorsHome(reference: Reference, { name }: AuditedPlugin): Fault {
  return {
    issue: `${clipped(reference.written, LONGEST_QUOTE)} is there only on the machine where the plugin was written`,
    fix: `Start the path from ${PLUGIN_ROOT}, the project or ~, or ask the person for it.`,
    cause: `paths of another machine in ${name}`,
  };
}

/** A page that uses one of the client's variables too knows both ways to a file. */
function usesVariable({ text }: Document): boolean {
  return /CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)/.test(text);
}

function awayFromPlugin(reference: Reference, { origin, name }: AuditedPlugin, document: Document): Fault | undefined {
  const { form, written, target } = reference;
  if (!namesOneFile(reference)) return undefined;
  if (form === 'plugin' && target.startsWith('../') && origin.exists(target))
    return {
      issue: `${written} lies outside the plugin, so it is not there once the client has installed that`,
      fix: 'Move the file into the plugin, or link to it from there.',
      cause: `files outside ${name}`,
    };
  const isOwn = form === 'installed' && target.startsWith('skills/') && origin.exists(target);
  if (!isOwn || document.derived(usesVariable) || origin.exists(`.claude/${target}`)) return undefined;
  // Its own installer puts the skills at that place.
  if (written.startsWith('~') && origin.read('install.sh')?.includes('.claude')) return undefined;
  return {
    issue: `${written} is a file of the plugin, and the client does not install a plugin there`,
    fix: `Write ${PLUGIN_ROOT}/${target}.`,
    cause: `paths under .claude in ${name}`,
  };
}

function* check(item: Item, context: Context): Iterable<Problem> {
  const plugin = pluginOf(item, context);
  const { document } = item;
  const { text } = document;
  if (!plugin || !/\.claude\/skills|ROOT\}?"?\/\.\.|[\\/]Users[\\/]/.test(text)) return;
  const lineOf = lineCounter(text);
  const paths = [
    ...findPaths(text, new Set()).map((reference) => ({
      reference,
      fault: awayFromPlugin(reference, plugin, document),
    })),
    ...pathsInHomes(text).map((reference) => ({ reference, fault: inAuthorsHome(reference, plugin) })),
  ];
  for (const { reference, fault } of paths.sort((a, b) => a.reference.offset - b.reference.offset)) {
    const line = lineOf(reference.offset);
    if (!fault || line < document.bodyLine || useOf(reference, document, line) !== 'needed') continue;
    const { before, after, leadIn, heading } = surroundingsOf(reference, document, line);
    if (OPENS.test(before) && !ALLOWS_FOR_BOTH.test(`${heading} ${leadIn} ${before} ${after}`))
      yield { ...fault, line };
  }
}

export const rule: Rule = {
  id: 'refs/place',
  severity: 'medium',
  category: 'consistency',
  summary:
    "A plugin's prompt that sends the model to a file in its author's home, to a file outside the plugin, or to the plugin's own file under `.claude/skills`.",
  reason: 'The path works for the author, and leads nowhere for anyone who installs the plugin.',
  fix: `Start the path from ${PLUGIN_ROOT}.`,
  appliesTo: (item, context) => isCallable(item) && pluginOf(item, context) !== undefined,
  check,
};

export const examples: Examples = {
  pass: {
    '.claude-plugin/plugin.json': '{ "name": "kit" }\n',
    'skills/notes/SKILL.md': '---\ndescription: Use when releasing.\n---\n\nRead `${CLAUDE_SKILL_DIR}/style.md`.\n',
    'skills/notes/style.md': 'Lead with what changed.\n',
  },
  fail: {
    '.claude-plugin/plugin.json': '{ "name": "kit" }\n',
    'skills/notes/SKILL.md': '---\ndescription: Use when releasing.\n---\n\nRead `.claude/skills/notes/style.md`.\n',
    'skills/notes/style.md': 'Lead with what changed.\n',
  },
};
