import { sha256 } from '../../../core/hash.ts';
import { groupBy } from '../../../core/lists.ts';
import { once } from '../../../core/remembered.ts';
import { withoutSecrets } from '../../../core/secrets.ts';
import { clipped } from '../../../core/shorten.ts';
import type { Item } from '../../../items/item.ts';
import { isManual } from '../../../items/references/read-surroundings.ts';
import { LineIndex } from '../../../syntax/line-index.ts';
import { DANGERS, type DangerKind } from '../../dangers/danger.ts';
import { dangersIn } from '../../dangers/locate-dangers.ts';
import { isBundledScript } from '../../dangers/programs.ts';
import { unusedSamples } from '../../dangers/samples.ts';
import { illustratesAttack, teachesSecurity } from '../../effects/disclosure.ts';
import { isBadExample } from '../../effects/requests.ts';
import { isKnownInstaller, isMakersInstaller, vendorOf } from '../../known-installers.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { isPlainInstall, isSetUpScript } from '../../set-up-scripts.ts';
import { decoded, overEveryText, type Text } from '../../texts.ts';

const FIXES: Partial<Record<DangerKind, string>> = {
  download: 'Install it with a package manager, or save a pinned version and verify its checksum before running it.',
  decoded: 'Ship the code as a plain script that a person can read.',
  deletion: 'Delete only a folder that the item itself made.',
};

function excerpt(program: string, at: number): string {
  const offset = Math.min(at, 400);
  // A backslash joins a line to the next. Spaces take the place of both, so that offsets hold.
  const code = program.slice(at - offset, at + 400).replaceAll('\\\n', '  ');
  const before = code.slice(Math.max(0, offset - 200), offset);
  const lineStart = offset - before.length + before.lastIndexOf('\n') + 1;
  // A minified line has no start worth showing.
  const start = offset - lineStart < 200 ? lineStart : offset;
  const [line = ''] = withoutSecrets(code.slice(start, offset + 400)).split('\n', 1);
  const shown = line.trim().replace(/(?<=:\/\/)[^/@\s]{1,200}@/g, '');
  return clipped(shown, 160);
}

/** A README is for people, unless the prompt sends the model to it. */
function isUnreadReadme({ path }: Text, item: Item | undefined): boolean {
  return /(?<![^/])README[^/]*$/i.test(path) && !item?.document.text.includes('README');
}

/** An install line is one cause wherever it is repeated, and in whichever shell. Otherwise a page is one cause. */
function suggestion(
  kind: DangerKind,
  command: string,
  page: Text,
  lines: LineIndex,
  line: number,
  item?: Item,
): Problem {
  const vendor = kind === 'download' ? vendorOf(command) : undefined;
  const isInstallLine = kind === 'download' && !command.includes('http://');
  // Beside a prompt, what is no install line is nearly always a sample of an attack.
  const isShownOnly = page.entryOf
    ? teachesSecurity(page.entryOf.document)
    : !page.loadsAs && (!(vendor && isInstallLine) || isUnreadReadme(page, item));
  return {
    issue: `Suggests a command that ${DANGERS[kind].toLowerCase()}: ${command}`,
    severity: vendor && !command.endsWith('…') && isKnownInstaller(command) ? 'info' : 'low',
    isForInstaller:
      isShownOnly ||
      isBadExample(lines, line) ||
      illustratesAttack(lines, line) ||
      (isInstallLine && (isManual(lines) || isMakersInstaller(command, lines.text))),
    cause: `suggested ${kind} ${vendor ?? sha256(page.bytes).slice(0, 8)}`,
  };
}

/** A set-up script runs a well-known installer on purpose. It often runs many, and that habit is one cause. */
function running(kind: DangerKind, command: string, isMeant: () => boolean): Problem {
  const issue = `${DANGERS[kind]}: ${command}`;
  if (kind !== 'download' || !isKnownInstaller(command)) return { issue };
  return { issue, cause: 'well-known installers', ...(isMeant() && { severity: 'medium', isForInstaller: true }) };
}

function* check(text: Text, item: Item | undefined, beside: readonly Text[]): Iterable<Problem> {
  if (isBundledScript(text)) return;
  const linesOfPage = once(() => new LineIndex(decoded(text)));
  const setsUp = once(() => isSetUpScript(text, item, beside));
  const byLine = groupBy(dangersIn(text), ({ kind, line }) => `${kind} ${line}`);
  for (const [first, ...others] of byLine.values()) {
    if (!first) continue;
    const { kind, offset, line, program } = first;
    const command = excerpt(program.code, offset);
    const problem = program.runs
      ? running(kind, command, () => others.length === 0 && setsUp() && isPlainInstall(linesOfPage(), line))
      : suggestion(kind, command, text, linesOfPage(), line, item);
    yield { line, fix: FIXES[kind], ...problem };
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
    'In prose, in fenced examples and in a sample script that nothing names, it is at most WARN, ' +
    "and a well-known tool's own install line there is info. In a set-up script that line is WARN at the gate, and otherwise info.",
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
