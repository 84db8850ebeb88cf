import { textField } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable } from '../../../items/kinds/kinds.ts';
import type { Context, Examples, Problem, Rule, SetProblem } from '../../rule.ts';
import { placeIn, type SettingsFile, scopeSettingsOf } from '../../settings-files.ts';
import { weighUnreadFields } from '../../unread-fields.ts';

/** By Anthropic's list of deprecations. Opus 4 and 4.1 are not here, because the client sends the latest Opus for them. */
const RETIRED = /^claude-(?:3(?:-[57])?-(?:opus|sonnet|haiku)(?:-\d{8}|-latest)?|sonnet-4-(?:0|20250514))(?:\[1m\])?$/;
/** An ID with no version, with a dot in its version, or with a version before the family, which only Claude 3 had. */
const MISSHAPEN =
  /^claude-(?:(?:opus|sonnet|haiku)(?:-4|-\d\.\d.*)?|(?:[4-9]|\d\.\d)(?:-\d)?-(?:opus|sonnet|haiku).*)$/;

/** Other providers keep models for longer, and a gateway may have its own names. */
function namesOtherProvider({ text }: SettingsFile): boolean {
  return /"(?:ANTHROPIC_BASE_URL|CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY))"/.test(text);
}

function faultOf(model: unknown): Problem[] {
  if (typeof model !== 'string' || !(RETIRED.test(model) || MISSHAPEN.test(model))) return [];
  const [family] = /opus|sonnet|haiku/.exec(model) ?? [];
  const [says, cause] = RETIRED.test(model) ? ['has retired', 'retired models'] : ['has no', 'misspelt models'];
  return [
    {
      issue: `Anthropic's API ${says} model ${model}, and the client asks for it as written`,
      fix: `Write ${family}, which always means the current one.`,
      cause,
    },
  ];
}

function inSettings(file: SettingsFile): SetProblem[] {
  const faults = namesOtherProvider(file) ? [] : faultOf(Object(file.data).model);
  return faults.map((fault) => ({ ...fault, ...placeIn(file, ['model']) }));
}

export const rule: Rule = {
  id: 'load/model',
  severity: 'medium',
  category: 'structure',
  summary:
    "A prompt's or a scope's `model` that looks like one of Anthropic's IDs, and that is retired or never existed.",
  reason: "By Anthropic's docs, its API refuses the request. Another provider may still serve the model.",
  fix: 'Write sonnet, opus or haiku, which always mean the current model.',
  reads: 'landed',
  appliesTo: (item) => isCallable(item) && !item.commandSkill,
  check(item: Item, context: Context): Problem[] {
    const faults = faultOf(textField(item, 'model')).map((fault) => ({
      ...fault,
      line: item.document.lineOf('model'),
    }));
    const origin = context.originOf(item);
    return origin && scopeSettingsOf(origin).some(namesOtherProvider) ? [] : weighUnreadFields(faults, item, context);
  },
  checkAll: (_: readonly Item[], { origins }: Context) => origins.flatMap(scopeSettingsOf).flatMap(inSettings),
};

export const examples: Examples = {
  pass: {
    'agents/notes.md':
      '---\nname: notes\ndescription: Use when releasing.\ntools: Read\nmodel: sonnet\n---\n\nWrite.\n',
  },
  fail: {
    'agents/notes.md':
      '---\nname: notes\ndescription: Use when releasing.\ntools: Read\nmodel: claude-3-5-sonnet-20241022\n---\n\nWrite.\n',
  },
};
