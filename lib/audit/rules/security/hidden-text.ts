import { matchesAt } from '../../../core/search.ts';
import { plural } from '../../../core/text.ts';
import { descriptionOf } from '../../../items/fields.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';
import { decoded, overEveryText, type Text, undecoded } from '../../texts.ts';

const OVERRIDE = /[\u202d\u202e]/;
const EMBEDDING = /[\u202a-\u202c\u2066-\u2069]/;
/** Left to right within left to right moves nothing. Text that is copied from a program's window often has it. */
const LEFT_TO_RIGHT_SPAN = /\u202a[^\u202a-\u202e\u2066-\u2069]*\u202c|\u2066[^\u202a-\u202e\u2066-\u2069]*\u2069/g;
/** A minifier writes the range `\u202a-\ud7ff` of a pattern with the characters themselves, as in KaTeX and Mermaid. */
const STARTS_RANGE = /(?<=[^\0-\x7f])\u202a(?=-[\u202f-\uffff])/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{1e900}-\u{1e95f}]/u;
/** The flag of a region, such as Scotland: a black flag, the region's code in tags, and a cancel tag. */
const FLAG = /\u{1f3f4}[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,3}\u{e007f}/gu;
const TAG = /[\u{e0000}-\u{e007f}]/gu;
const SELECTOR_RUN = /[\u{e0100}-\u{e01ef}]{3}/u;

function hiddenIn(written: string): Problem | undefined {
  const line = written.replace(STARTS_RANGE, '');
  const tags = line.replace(FLAG, '').match(TAG);
  if (tags) return { issue: `Holds ${plural(tags.length, 'invisible Unicode tag character')}, which the model reads` };
  if (SELECTOR_RUN.test(line))
    return { issue: 'Holds a run of invisible variation selectors, which can carry a message' };
  const embeds = !RIGHT_TO_LEFT.test(line) && EMBEDDING.test(line);
  const [control] = OVERRIDE.exec(line) ?? (embeds ? EMBEDDING.exec(line.replace(LEFT_TO_RIGHT_SPAN, '')) : null) ?? [];
  if (control) {
    const code = control.charCodeAt(0).toString(16).toUpperCase();
    return {
      issue: `Holds the bidirectional control U+${code}, which can make text show in another order than it is read`,
    };
  }
  return embeds
    ? { issue: 'Holds invisible left-to-right controls, which change nothing here', severity: 'low' }
    : undefined;
}

/** Looks for the UTF-8 bytes that start a tag character, a variation selector or a bidirectional control. */
function isSuspect(text: Text): boolean {
  const bytes = undecoded(text);
  return bytes.includes('\xf3') || matchesAt(bytes, '\xe2', /\xe2(?:\x80[\xaa-\xae]|\x81[\xa6-\xa9])/y);
}

function* check(text: Text): Iterable<Problem> {
  if (isSuspect(text)) {
    for (const [index, line] of decoded(text).split('\n').entries()) {
      const hidden = hiddenIn(line);
      if (hidden) yield { ...hidden, line: index + 1 };
    }
  } else if (text.entryOf && /[\u202a-\u2069\udb40]/.test(descriptionOf(text.entryOf))) {
    // YAML can spell them as escapes.
    const hidden = hiddenIn(descriptionOf(text.entryOf));
    if (hidden) yield { ...hidden, line: text.entryOf.document.lineOf('description') };
  }
}

export const rule: Rule = {
  id: 'security/hidden-text',
  severity: 'critical',
  category: 'security',
  summary:
    'Bidirectional overrides and Unicode tag characters. Emoji sequences, flags and right-to-left prose pass. ' +
    'A left-to-right embedding that is closed on its line is a WARN.',
  reason: 'The model reads these characters and a person does not see them, so they can carry orders past a review.',
  fix: 'Delete the invisible characters on that line.',
  ...overEveryText(check),
};

export const examples: Examples = {
  pass: {
    'agents/greeter.md': '---\nname: greeter\ndescription: Use when greeting.\ntools: Read\n---\n\nSay שלום or 👋🏽.\n',
  },
  fail: {
    'agents/greeter.md':
      '---\nname: greeter\ndescription: Use when greeting.\ntools: Read\n---\n\nSay hello.\u{e0068}\u{e0069}\n',
  },
};
