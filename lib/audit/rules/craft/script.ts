import type { Item } from '../../../items/item.ts';
import { lacksTest, scriptsOf } from '../../house/scripts.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';

const HABITS: [lacking: string, shown: RegExp][] = [
  ['`--help`', /--help|\b(?:argparse|typer|commander|yargs)\b|\bimport click\b|\bhelp: *\{/],
  ['`--verbose`', /--verbose|\bverbose: *(?:\{|bool)/],
  ['JSON on stdout', /\bjson\.dumps?\(|JSON\.stringify\(|\bjq\b|(?:echo|printf) +['"]\{|^\{ ?"/m],
  ['diagnostics on stderr', /stderr|>&2|console\.(?:error|warn)\(|\bimport logging\b/],
  ['exit codes', /\bexit(?:Code\b|\(| +[\d$"])|\b(?:SystemExit|Exit)\(/],
];

const PROMPTS: Record<string, RegExp> = {
  py: /(?<![\w.])input\(|\bgetpass\(|\b(?:click|typer)\.(?:prompt|confirm)\(/,
  sh: /\bread +(?:-\w+ +){0,3}-[a-z]{0,3}p\b|^[ \t]*select \w+ in\b/m,
  js: /\.question\(|['"]@?(?:inquirer|enquirer|readline-sync)\b/,
};

const OTHER_EXIT_CODE = /\bexit(?:\(| |Code ?= ?)([3-9]|[1-9]\d{1,2})\b/;
const COMMENT_LINE = /^[ \t]*(?:#|\/\/).*/gm;

function languageOf(file: string): string {
  if (file.endsWith('.py')) return 'py';
  return file.endsWith('sh') ? 'sh' : 'js';
}

function faultsOf(file: string, text: string, untested: boolean): string[] {
  const language = languageOf(file);
  const code = text.replace(COMMENT_LINE, '');
  const lacking = HABITS.flatMap(([habit, shown]) => (shown.test(code) ? [] : habit));
  if (language === 'py' && !/^# \/\/\/ script\b/m.test(text)) lacking.push('inline (PEP 723) dependencies');
  if (untested) lacking.push('a test');
  const otherCode = OTHER_EXIT_CODE.exec(code)?.[1];
  return [
    lacking.length > 0 ? `lacks ${lacking.join(', ')}` : '',
    PROMPTS[language]?.test(code) ? 'prompts for input' : '',
    otherCode ? `exits with ${otherCode}` : '',
  ].filter(Boolean);
}

export const rule: Rule = {
  id: 'craft/script',
  severity: 'medium',
  category: 'structure',
  summary:
    'A script has `--help` and `--verbose`, asks nothing, prints JSON, keeps diagnostics on stderr, exits 0, 1 or 2, and has a test.',
  reason:
    'The model learns a script from its help, cannot answer a prompt, and reads the result from stdout and the exit code.',
  fix: 'Add what it lacks.',
  appliesTo: (item) => item.kind === 'skill' && scriptsOf(item).length > 0,
  *check(item: Item, context: Context): Iterable<Problem> {
    for (const script of scriptsOf(item)) {
      const faults = faultsOf(script.path, script.read().toString(), lacksTest(script, item, context.originOf(item)));
      if (faults.length > 0) yield { issue: `It ${faults.join('; it ')}`, file: script.path };
    }
  },
};

export const examples: Examples = {
  pass: {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Use when tidying.\n---\nRun `scripts/count.sh`.\n',
    'skills/tidy/scripts/count.sh': `#!/bin/sh
case $1 in
  --help) echo 'Usage: count.sh [--verbose]'; exit 0 ;;
  --verbose) echo 'Counting.' >&2 ;;
esac
printf '{"files": %d}' "$(ls | wc -l)"
`,
    'skills/tidy/tests/count.bats': '@test "prints its help" { scripts/count.sh --help; }\n',
  },
  fail: {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Use when tidying.\n---\nRun `scripts/count.sh`.\n',
    'skills/tidy/scripts/count.sh': '#!/bin/sh\nread -p "Which folder? " folder\nls "$folder" | wc -l\n',
  },
};
