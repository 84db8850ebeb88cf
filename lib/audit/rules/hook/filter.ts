import type { Item } from '../../../items/item.ts';
import { codeOf, isFileToolHook } from '../../house/hooks.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

/** A glob or a pattern on the extension, the extension cut off by the shell, or a test of the file's name. */
const FILTER =
  /\*["']?\.[\w{@[]|\\\.[(\w]|\[\.\]|##\*\.|\b(?:endswith|endsWith|extname|splitext|suffix)\b|\bcase +"?\$[({]?(?:basename|file|ext)/i;

export const rule: Rule = {
  id: 'hook/filter',
  severity: 'medium',
  category: 'performance',
  summary: 'A hook on a file tool filters by file type.',
  reason: 'Otherwise it runs after every edit, on files that it has nothing to say about.',
  fix: 'Leave early for other types, as in `case "$file" in *.ts) ;; *) exit 0 ;; esac`.',
  appliesTo: isFileToolHook,
  *check(item: Item): Iterable<Problem> {
    if (!FILTER.test(codeOf(item))) yield { issue: 'It runs on files of every type' };
  },
};

export const examples: Examples = {
  pass: {
    'hooks/lint.sh':
      '#!/bin/sh\nfile=$(jq -r .tool_input.file_path)\ncase "$file" in *.ts) wc -l "$file" ;; esac\nexit 0\n',
  },
  fail: {
    'hooks/lint.sh': '#!/bin/sh\nfile=$(jq -r .tool_input.file_path)\nwc -l "$file"\nexit 0\n',
  },
};
