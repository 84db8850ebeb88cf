import { type AuditOptions, explainRules, runAudit } from '../../operations/audit.ts';
import { renderAudit } from '../../report/audit.ts';
import { renderExplanation, renderRuleList } from '../../report/explanation.ts';
import { type TargetFlags, targetsOf, withTargetFlags } from '../audit-targets.ts';
import { type Cli, collect, type Define, withExamples } from '../context.ts';
import { parseCount, parseScore } from '../numbers.ts';

interface AuditFlags extends TargetFlags {
  strict?: boolean;
  rule?: string[];
  explain?: string | true;
  top?: number;
  failAbove?: number;
  fail: boolean;
}

async function explain(name: string | undefined, cli: Cli): Promise<void> {
  const rules = await explainRules(cli.environment, name);
  const one = rules.find(({ id }) => id === name);
  if (one) cli.print(one, () => renderExplanation(one, cli.style));
  else cli.print(rules, () => renderRuleList(rules, cli.style));
}

async function run(paths: string[], flags: AuditFlags, cli: Cli): Promise<void> {
  const { strict, rule: rules, top, failAbove } = flags;
  const options: AuditOptions = { ...targetsOf(paths, flags, cli), strict, rules, top, failAbove };
  const { output } = await runAudit(cli.environment, options);
  cli.print(output, () => renderAudit(output, { everything: cli.verbose || rules !== undefined }, cli.style));
  if (output.status === 'fail' && flags.fail) cli.exitCode = 1;
}

export const define: Define = (command, cli) => {
  withTargetFlags(command.argument('[path...]', 'files or folders (default: the registry or .claude folder here)'))
    .option('--strict', 'add the house, craft and team rules')
    .option('--rule <id>', 'run only this rule or group; may be repeated', collect)
    .option('--explain [id]', 'describe a rule, or list them all')
    .option('--top <count>', 'how many of the most alike pairs to report (default: 10)', parseCount)
    .option('--fail-above <score>', 'fail on an overlap above this similarity', parseScore)
    .option('--no-fail', 'exit 0 even if there is a FAIL')
    .action((paths: string[], flags: AuditFlags) => {
      if (flags.explain === undefined) return run(paths, flags, cli);
      return explain(flags.explain === true ? undefined : flags.explain, cli);
    });
  withExamples(
    command,
    'registry audit',
    'registry audit agents/reviewer.md --strict',
    'registry audit --repo acme/agents@main:plugins --json',
    'registry audit --explain load/tools',
  );
};
