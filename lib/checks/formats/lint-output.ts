import path from 'node:path';
import { toPosix } from '../../core/paths.ts';
import { jsonIn } from '../reports.ts';
import type { Run } from '../workbench.ts';
import { unmixed } from './workspace-output.ts';

export interface LintFinding {
  file: string;
  line: number;
  /** The rule and what it says. */
  message: string;
}

interface EslintFile {
  filePath?: string;
  messages?: { line?: number; ruleId?: string | null; message: string }[];
}

function readEslintJson(stdout: string): LintFinding[] {
  const files = jsonIn(stdout);
  return (Array.isArray(files) ? files : []).flatMap((entry: EslintFile | null) =>
    (entry?.messages ?? []).map(({ line = 1, ruleId, message }) => ({
      file: entry?.filePath ?? '',
      line,
      message: `${message} ${ruleId ?? ''}`,
    })),
  );
}

/** `::error title=RULE,file=FILE,line=N::TEXT` */
function readAnnotation(text: string): LintFinding | undefined {
  const [, fields = '', message] = /^::(?:error|warning|notice) ([^\n]*?)::(.*)/.exec(text) ?? [];
  const field = (name: string): string | undefined => new RegExp(`(?:^|,)${name}=([^,]*)`).exec(fields)?.[1];
  const file = field('file');
  return file ? { file, line: Number(field('line') ?? 1), message: `${message} ${field('title') ?? ''}` } : undefined;
}

/** `FILE:LINE:COLUMN: TEXT` as most linters write it, and `FILE(LINE,COLUMN): TEXT` as tsc does. */
function readLocated(text: string): LintFinding | undefined {
  const [, file, line, other, message = ''] =
    /^(?:vet: )?((?:[A-Z]:)?[^\s:][^:]{0,300}?\.\w+)(?::(\d+)(?::\d+)?|\((\d+),\d+\))(?::? |:(?!\d))(.+)/.exec(text) ??
    [];
  return file ? { file, line: Number(line ?? other), message: message.replaceAll('━', '') } : undefined;
}

function readLines(output: string): LintFinding[] {
  // ESLint's default format names a file, then indents its findings.
  let heading = '';
  return output.split('\n').flatMap((text) => {
    const [, line, message] = /^ +(\d+):\d+ +(?:error|warning|✖|⚠) +(.+)/.exec(text) ?? [];
    if (message) return { file: heading, line: Number(line), message };
    // Rust's tools and ruff give the message, then point at its place.
    const [, file, pointed] = /^ *--> ([^:]+):(\d+):\d+$/.exec(text) ?? [];
    if (file) return { file, line: Number(pointed), message: heading };
    if (/^[^\s\d]|^\d+[^\d ]/.test(text)) heading = text.trim();
    return readAnnotation(text) ?? readLocated(text) ?? [];
  });
}

export function readLintOutput({ stdout, output, folder }: Run): LintFinding[] {
  const json = readEslintJson(stdout);
  return (json.length > 0 ? json : readLines(unmixed(output))).map(({ file, line, message }) => ({
    file: toPosix(path.relative(folder, path.resolve(folder, file))),
    line,
    message: message.replace(/\s+/g, ' ').trim(),
  }));
}

/** The lines that sound like findings, without their figures. They tell a clean run from one in a format not read here. */
export function complaintsIn({ output }: Run): string[] {
  const lines = output.split('\n').filter((line) => /(?<!\b0 |\bno |-)\b(warning|error)s?\b|"message"/i.test(line));
  return lines.map((line) => line.replace(/\d+/g, '#'));
}
