import type { Command } from 'commander';
import { saveOrCheck } from './generated-page.ts';
import { everyCommand } from './program.ts';

const INTRODUCTION = `# The commands

This page is made from the commands themselves by \`npm run docs:commands\`. \`registry COMMAND --help\` adds examples.

Every command takes \`--json\` and \`--verbose\`. Results go to stdout and the rest to stderr. Each JSON output has a schema in
\`schemas/output/\`. Nothing is asked without a terminal, under \`CI\`, or with \`--yes\` or \`--json\`. \`NO_COLOR\` turns colour off.

| exit | meaning |
|---|---|
| 0 | Done, or passed |
| 1 | Refused or failed: the gate, a conflict, drift, a failed check |
| 2 | Could not run: usage, an unknown name, an unreachable source, unreadable state |

An error has a stable code, the file and line, and what to do next. With \`--json\` it is
\`{"error": {"code", "message", "hint"}}\`. A block or a conflict prints the command's usual report instead.`;

const COMMON = new Set(['--json', '--verbose']);

function cell(text: string): string {
  return text.replaceAll('|', '\\|');
}

function section(name: string, command: Command): string {
  const rows = [
    ...command.registeredArguments.map((argument) => [argument.name(), argument.description]),
    ...command.options.flatMap(({ hidden, long = '', flags, description }) =>
      hidden || COMMON.has(long) ? [] : [[flags, description]],
    ),
  ].map(([term = '', description = '']) => `| \`${cell(term)}\` | ${cell(description).replaceAll('<', '\\<')} |`);
  const table = rows.length > 0 ? [['| give | for |', '|---|---|', ...rows].join('\n')] : [];
  return [`## ${name}`, `\`registry ${name} ${command.usage()}\``, `${command.description()}.`, ...table].join('\n\n');
}

const sections = [...(await everyCommand())].map(([name, command]) => section(name, command));
await saveOrCheck('docs/commands.md', `${[INTRODUCTION, ...sections].join('\n\n')}\n`, 'docs:commands');
