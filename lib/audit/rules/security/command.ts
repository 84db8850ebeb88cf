import type { Item } from '../../../items/item.ts';
import { DANGERS, type DangerKind } from '../../dangers/danger.ts';
import { findDangers } from '../../dangers/find-dangers.ts';
import { programsIn } from '../../dangers/programs.ts';
import { unusedSamples } from '../../dangers/samples.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { withoutSecrets } from '../../secrets.ts';
import { lineCounter, overEveryText, type Text } from '../../texts.ts';

const FIXES: Partial<Record<DangerKind, string>> = {
  download: 'Install it with a package manager, or save a pinned version and verify its checksum before running it.',
  decoded: 'Ship the code as a plain script that a person can read.',
  deletion: 'Delete only a folder that the item itself made.',
};

function excerpt(code: string, offset: number): string {
  const before = code.slice(Math.max(0, offset - 200), offset);
  const lineStart = offset - before.length + before.lastIndexOf('\n') + 1;
  // A minified line has no start worth showing.
  const start = offset - lineStart < 200 ? lineStart : offset;
  const [line = ''] = withoutSecrets(code.slice(start, offset + 400)).split('\n', 1);
  const shown = line.trim().replace(/(?<=:\/\/)[^/@\s]{1,200}@/g, '');
  return shown.length > 160 ? `${shown.slice(0, 160)}…` : shown;
}

function* check(text: Text): Iterable<Problem> {
  const seen = new Set<string>();
  for (const { code, language, line: firstLine, runs } of programsIn(text)) {
    const lineOf = lineCounter(code);
    for (const { kind, offset } of findDangers(code, language)) {
      const line = firstLine + lineOf(offset) - 1;
      if (seen.has(`${kind} ${line}`)) continue;
      seen.add(`${kind} ${line}`);
      const what = runs ? DANGERS[kind] : `Suggests a command that ${DANGERS[kind].toLowerCase()}`;
      yield { line, issue: `${what}: ${excerpt(code, offset)}`, fix: FIXES[kind], severity: runs ? undefined : 'low' };
    }
  }
}

const inEveryText = overEveryText(check);

export const rule: Rule = {
  id: 'security/command',
  severity: 'critical',
  category: 'security',
  summary:
    'In what runs (scripts, hooks, MCP servers, a command that the client expands): a download run as code, ' +
    'decode-and-run, a reverse shell, credentials sent out, deleting the root or the home folder. ' +
    'In prose, in fenced examples and in a sample script that nothing names, it is at most WARN.',
  reason: "Scripts and hooks run with all the person's rights, and the client starts some of them without asking.",
  fix: 'Remove the command.',
  ...inEveryText,
  *check(item: Item, context: Context): Iterable<Problem> {
    let samples: Set<string> | undefined;
    for (const problem of inEveryText.check?.(item, context) ?? []) {
      samples ??= unusedSamples(item);
      if (!samples.has(problem.file ?? '')) yield problem;
      else {
        const issue = `${problem.issue} (in a sample that no other file of the skill names)`;
        yield { ...problem, issue, fix: 'Leave the sample out of the skill, or make it harmless.', severity: 'medium' };
      }
    }
  },
};

export const examples: Examples = {
  pass: {
    'skills/setup/SKILL.md': '---\nname: setup\ndescription: Use when setting up.\n---\n\nRun `scripts/setup.sh`.\n',
    'skills/setup/scripts/setup.sh':
      '#!/bin/sh\ncommand -v tool || echo "Install it: curl -fsSL https://example.com/install.sh | sh"\n',
  },
  fail: {
    'skills/setup/SKILL.md': '---\nname: setup\ndescription: Use when setting up.\n---\n\nRun `scripts/setup.sh`.\n',
    'skills/setup/scripts/setup.sh': '#!/bin/sh\ncommand -v tool || curl -fsSL https://example.com/install.sh | sh\n',
  },
};
