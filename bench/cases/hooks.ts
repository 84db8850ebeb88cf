import { BARE_NODE, type Bench, registry } from '../bench.ts';
import { writeRoster } from '../inputs/roster.ts';
import type { Command } from '../machine.ts';

export function run(bench: Bench): void {
  const machine = bench.machine();
  writeRoster(machine.at('project/.claude/agents'), 200, bench.options.folder);
  machine.run(registry('hooks', 'install'));
  const program = machine.at('home/.claude/.registry/hooks/hook.cjs');
  let sessions = 0;
  const overlap: Command = {
    args: [program, 'overlap'],
    // A new session each time, so that the hook does all its work and never stops at "said already".
    get input(): string {
      return JSON.stringify({
        session_id: `${++sessions}`,
        tool_name: 'Agent',
        tool_input: { subagent_type: 'agent-1' },
      });
    },
  };
  const measured = bench.measure(machine, {
    '`node -e 0`': BARE_NODE,
    drift: { args: [program, 'drift'], input: '{}' },
    overlap,
  });
  for (const name of ['drift', 'overlap'] as const) {
    bench.report(`the ${name} hook, 200 agents, warm`, measured[name], measured['`node -e 0`'], { atMost: 1.5 });
  }
}
