import { commandLinesOf } from '../../house/hooks.ts';
import type { Examples, Rule } from '../../rule.ts';

const FAILING_EXIT = /(?<![\w$-])exit +(?!0+\b)(\$?[\w{}?]+)/;
const STOPS_ON_ERROR = /^[ \t]*set +(?:-[a-df-z]*e|-o errexit)/;
const ALWAYS_EXITS_ZERO = /^[ \t]*trap +['"][^\n]{0,200}\bexit 0['"] +(?:\w+ ){0,4}(EXIT|ERR)\b/m;

/** A last line whose status is 0, or that closes a block, whose status this rule does not work out. */
const SAFE_ENDING = /^(?:echo|printf|cat|fi|esac|done|_|\})(?!\w)|(?:^|[;|] *)(?:exit\b[^|&]{0,40}|true|:|fi|esac|done);?$|^\w+=/;

export const rule: Rule = {
  id: "hook/advisory",
  severity: "high",
  category: "structure",
  summary: "A hook script exits 0 on every path.",
  reason: "Exit 2 blocks what the model was doing, and any other failure shows the person an error.",
  fix: "Print the advice, then `exit 0`.",
  appliesTo: ({ kind }) => kind === 'hook',
  *check(item) {
    const trapped = ALWAYS_EXITS_ZERO.exec(item.document.text)?.[1];
    if (trapped === 'EXIT') return;
    const lines = commandLinesOf(item);
    for (const [at, text] of lines.entries()) {
      const status = FAILING_EXIT.exec(text)?.[1];
      if (status) yield { issue: `It exits with \`${status}\`.`, line: at + 1 };
      else if (!trapped && STOPS_ON_ERROR.test(text)) {
        const issue = 'Under `set -e`, any command that fails ends the hook with its status.';
        yield { issue, line: at + 1, severity: 'low', fix: "Drop `-e`, or add `trap 'exit 0' ERR`." };
      }
    }
    const last = lines.findLastIndex((text) => text.trim());
    const ending = lines[last]?.trim() ?? '';
    if (ending && !SAFE_ENDING.test(ending) && !FAILING_EXIT.test(ending) && !lines.some((text) => /^exit 0\b/.test(text))) {
      yield { issue: 'It ends with the status of its last command.', line: last + 1, fix: 'End it with `exit 0`.' };
    }
  },
};

export const examples: Examples = {
  pass: { 'hooks/lint.sh': `#!/bin/sh
npm run lint || echo "Lint failed."
exit 0
` },
  fail: { 'hooks/lint.sh': `#!/bin/sh
npm run lint || exit 2
exit 0
` },
};
