import { clipped } from '../../../core/shorten.ts';
import type { Item } from '../../../items/item.ts';
import { KINDS } from '../../../items/kinds/kinds.ts';
import { splitTools } from '../../../items/tools.ts';
import { commandsIn, commandsOf, parseShell, spelled, type Word } from '../../../syntax/shell.ts';
import { expanded } from '../../dangers/programs.ts';
import { fitsCommand, type PermissionRule, permissionsIn, readPermissionRule } from '../../permission-rules.ts';
import type { Context, Examples, Origin, Problem, Rule } from '../../rule.ts';
import { scopeSettingsOf } from '../../settings-files.ts';
import { weighUnreadFields } from '../../unread-fields.ts';

/** The client runs many commands that only read without asking. These are common ones that it asks about. */
const NEEDS_APPROVAL =
  /^(?:(?!\/(?:usr\/)?bin\/)[^\s=]*\/\S|(?:(?:ba|z)?sh|npm|npx|pnpm|yarn|bunx?|deno|uvx?|gh|glab|curl|make|cargo|go|awk)(?: |$)|(?:node|python3?) (?!--version|-[vV]\b)|git (?:add|commit|fetch|pull|push|checkout|switch)\b)/;
/** In these modes the prompt goes on. */
const ASKS_NOTHING = ['bypassPermissions', 'auto'];

/** As in `$(pwd)` or `DIR=$(pwd)`. The client can check one that stands among other text in quotes. */
function isSubstitution(word: Word): boolean {
  return /^(?:\w+=)?\$\(\.\.\.\)$/.test(spelled(word)) && word.some((part) => typeof part !== 'string');
}

function approvedInSettings(origin: Origin | undefined): PermissionRule[] {
  return (origin ? scopeSettingsOf(origin) : []).flatMap((file) =>
    ASKS_NOTHING.includes(Object(Object(file.data).permissions).defaultMode)
      ? readPermissionRule('Bash')
      : permissionsIn(file, 'allow'),
  );
}

function refusalOf(code: string, approved: readonly PermissionRule[]): Pick<Problem, 'issue' | 'fix'> | undefined {
  if (approved.some(({ pattern }) => pattern === undefined || pattern === code)) return undefined;
  const script = parseShell(code);
  if (commandsIn(script).some(({ words }) => words.some(isSubstitution)))
    return {
      issue: `The client cannot check the $(…) in an inline command, so a rule for its programs does not approve it, and the prompt stops: ${clipped(code, 80)}`,
      fix: 'Move the command into a script, and name the script in "allowed-tools".',
    };
  const refused = commandsOf(script).find(
    ({ text }) => NEEDS_APPROVAL.test(text) && !approved.some((rule) => fitsCommand(rule, text)),
  );
  if (refused === undefined) return undefined;
  return {
    issue: `"allowed-tools" does not approve an inline command, so the client stops the prompt unless a person's settings do: ${clipped(refused.text, 80)}`,
    fix: 'Add a Bash(…) rule for the command to "allowed-tools".',
  };
}

function* refusedCommands(item: Item, { originOf }: Context): Iterable<Problem> {
  const { document } = item;
  if (!/!`|```!/.test(document.text) || document.data.shell === 'powershell') return;
  const origin = originOf(item);
  const own = splitTools(document.data['allowed-tools']).map(readPermissionRule);
  const approved = [...own, ...approvedInSettings(origin)].filter(({ tool }) => tool === 'Bash');
  for (const { code, line } of expanded(document)) {
    // `load/expansion` reports a command in a sample, which should not run at all.
    const isSample = line < document.bodyLine || /^(?:markdown|md)$/.test(document.fenceAt(line)?.language ?? '');
    const refusal = isSample ? undefined : refusalOf(code.trim(), approved);
    if (!refusal) continue;
    yield { ...refusal, line, cause: `${refusal.fix} ${origin?.shownAs ?? item.name}` };
    return;
  }
}

export const rule: Rule = {
  id: 'load/inline',
  severity: 'medium',
  category: 'structure',
  summary:
    "An inline command of a skill or a command that needs approval, where neither its `allowed-tools` nor its scope's settings give it.",
  reason: 'The client does not ask about an inline command. It shows an error, and never sends the prompt.',
  fix: 'Add a Bash(…) rule for the command to "allowed-tools".',
  appliesTo: ({ kind }) => KINDS[kind].loading?.tool === 'Skill',
  check: (item: Item, context: Context) => weighUnreadFields(refusedCommands(item, context), item, context),
};

export const examples: Examples = {
  pass: {
    'commands/review.md':
      '---\ndescription: Review a pull request.\nallowed-tools: Bash(gh pr diff *)\n---\n\nReview this: !`gh pr diff`\n',
  },
  fail: { 'commands/review.md': '---\ndescription: Review a pull request.\n---\n\nReview this: !`gh pr diff`\n' },
};
