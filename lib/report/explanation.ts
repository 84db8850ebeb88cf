import type { Explanation } from '../generated/output/explanation.ts';
import { paintedLevel } from './findings.ts';
import type { Style } from './style.ts';

/** An example may hold the very characters that a rule looks for. */
export function withEscapes(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);
}

function renderTree(title: string, files: Record<string, string>, style: Style): string[] {
  const shown = Object.entries(files).flatMap(([path, text]) => [
    `  ${style.cyan(path)}`,
    ...withEscapes(text.trimEnd())
      .split('\n')
      .map((line) => `    ${line}`.trimEnd()),
  ]);
  return ['', style.bold(title), ...shown];
}

export function renderExplanation(rule: Explanation, style: Style): string {
  const { id, severity, category, preset, fixable, examples } = rule;
  const facts = [severity, category, preset, ...(fixable ? ['--fix mends it'] : [])];
  return [
    `${style.bold(id)}  ${paintedLevel(rule, style)}  ${style.dim(facts.join(', '))}`,
    '',
    rule.summary,
    '',
    `${style.bold('Why')}  ${rule.reason}`,
    `${style.bold('Fix')}  ${rule.fix}`,
    ...(examples ? [...renderTree('Fails', examples.fail, style), ...renderTree('Passes', examples.pass, style)] : []),
  ].join('\n');
}

export function renderRuleList(rules: readonly Explanation[], style: Style): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  return rules
    .flatMap((rule, index) => [
      ...(rules[index - 1]?.preset === rule.preset ? [] : [style.bold(`${rule.preset}:`)]),
      `  ${rule.id.padEnd(width)}  ${paintedLevel(rule, style)}  ${rule.summary}`,
    ])
    .join('\n');
}
