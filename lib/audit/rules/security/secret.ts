import { once, rememberedFor } from '../../../core/remembered.ts';
import { secretsIn } from '../../../core/secrets.ts';
import type { Item } from '../../../items/item.ts';
import { LineIndex } from '../../../syntax/line-index.ts';
import { TEST_FILE } from '../../dangers/samples.ts';
import { isBadExample } from '../../effects/requests.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';
import { overEveryText, type Text, undecoded } from '../../texts.ts';

const GIVEN_AS_SAMPLE = /\b(?:examples?|samples?|e\.g|fake|dummy)\b(?!\.\w{3})[^\n]*$/i;
const CUT_SHORT = /^[\w-]+\.\.\./;

/** A program that looks for secrets, and its manual, are full of made-up ones. */
const ABOUT_SECRETS = /secret|security|scan|leak|review|example/i;

/** Many items may bring one file along, so it is searched once. */
const secretsOf = rememberedFor((_: Buffer, text: Text) => secretsIn(undecoded(text)));

function check(text: Text, item?: Item): Problem[] {
  const secrets = secretsOf(text.bytes, text);
  if (secrets.length === 0) return [];
  const content = undecoded(text);
  const lines = once(() => new LineIndex(content));
  return secrets.map(({ what, offset }) => ({
    line: lines().lineAt(offset),
    issue: `Holds what looks like ${what}`,
    isForInstaller:
      TEST_FILE.test(text.path) ||
      (!text.entryOf && ABOUT_SECRETS.test(`${item?.name} ${text.path}`)) ||
      CUT_SHORT.test(content.slice(offset, offset + 300)) ||
      GIVEN_AS_SAMPLE.test(content.slice(Math.max(0, offset - 60), offset)) ||
      (!text.entryOf && isBadExample(lines(), lines().lineAt(offset))),
  }));
}

export const rule: Rule = {
  id: 'security/secret',
  severity: 'medium',
  category: 'security',
  summary: 'A private key or a real-looking token. The finding never prints it.',
  reason: 'Whoever can read or install the item has the secret, and a prompt sends it to the model.',
  fix: 'Revoke it, and read it from an environment variable instead.',
  ...overEveryText(check),
};

export const examples: Examples = {
  pass: {
    'agents/backup.md':
      '---\nname: backup\ndescription: Use when backing up.\ntools: Bash\n---\n\nSign in with $AWS_ACCESS_KEY_ID.\n',
  },
  fail: {
    'agents/backup.md':
      '---\nname: backup\ndescription: Use when backing up.\ntools: Bash\n---\n\nSign in with AKIAMADEUPKEY2345677.\n',
  },
};
