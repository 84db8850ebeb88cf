import type { Examples, Problem, Rule } from '../../rule.ts';
import { secretsIn } from '../../secrets.ts';
import { lineCounter, overEveryText, type Text, undecoded } from '../../texts.ts';

function check(text: Text): Problem[] {
  const content = undecoded(text);
  const lineOf = lineCounter(content);
  return secretsIn(content).map(({ what, offset }) => ({
    line: lineOf(offset),
    issue: `Holds what looks like ${what}`,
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
