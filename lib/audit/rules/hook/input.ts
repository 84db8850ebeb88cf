import type { Item } from '../../../items/item.ts';
import { codeOf, isFileToolHook } from '../../house/hooks.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const READS_STDIN = /[(`] ?(?:cat|jq)\b|^[ \t]*(?:cat|jq) |\bread +(?:-|\w+ *$)|\bstdin\b|readFileSync\(0/m;

export const rule: Rule = {
  id: 'hook/input',
  severity: 'medium',
  category: 'structure',
  summary: 'A hook on a file tool reads the payload on stdin, and takes the file path from it.',
  reason: 'The client passes no arguments: the path is `tool_input.file_path` in the JSON on stdin.',
  fix: "Use `file=$(jq -r '.tool_input.file_path // empty')`.",
  appliesTo: isFileToolHook,
  *check(item: Item): Iterable<Problem> {
    const code = codeOf(item);
    if (!READS_STDIN.test(code)) yield { issue: 'It does not read the payload on stdin' };
    else if (!/(?<!\$\{?)\b(?:file|notebook)_path\b(?!=)/.test(code))
      yield { issue: 'It does not take `file_path` from the payload' };
  },
};

export const examples: Examples = {
  pass: {
    'hooks/lint.sh': '#!/bin/sh\nfile=$(jq -r .tool_input.file_path)\nwc -l "$file"\nexit 0\n',
  },
  fail: {
    'hooks/lint.sh': '#!/bin/sh\nfile=$1\nwc -l "$file"\nexit 0\n',
  },
};
