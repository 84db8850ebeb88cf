import { type Command, Option } from 'commander';
import type { GraphOutput } from '../../generated/output/graph.ts';
import { graph } from '../../operations/graph.ts';
import { renderDot, renderMermaid, renderTree } from '../../report/graph.ts';
import { type AnalysisFlags, printAnalysis, withAnalysisFlags } from '../analysis.ts';
import { type Cli, withExamples } from '../context.ts';
import { auditTargetsOf } from '../flags/audit-targets.ts';

const FORMATS = {
  tree: renderTree,
  dot: renderDot,
  mermaid: renderMermaid,
  json: (output: GraphOutput): string => JSON.stringify(output, null, 2),
};

/** No item has such a name. */
const PATH = /^\.|[/\\]/;

export function define(command: Command, cli: Cli): void {
  withAnalysisFlags(command)
    .argument('[name]', 'only this item and what it leads to; or a path to read')
    .addOption(new Option('--format <format>', 'how to draw it').choices(Object.keys(FORMATS)).default('tree'))
    .action(async (word: string | undefined, flags: AnalysisFlags & { format: keyof typeof FORMATS }) => {
      const [paths, name] = word !== undefined && PATH.test(word) ? [[word]] : [[], word];
      const output = await graph(cli.environment, { ...auditTargetsOf(paths, flags, cli), name });
      printAnalysis(output, () => FORMATS[flags.format](output, cli.style), flags, cli);
    });
  withExamples(command, 'registry graph', 'registry graph pr-orchestrator --from bundled --format mermaid');
}
