import { agent } from '../../support/items.ts';
import { ruleCases } from '../../support/rule-cases.ts';

const team = (writer: object, checker: object, lead = {}) => ({
  'agents/lead/agent.md': agent('lead', { type: 'orchestrator', subagents: ['writer@^1', 'checker'], interface: lead }),
  'agents/writer/agent.md': agent('writer', { tools: ['Write'], ...writer }),
  'agents/checker/agent.md': agent('checker', { tools: ['Write'], ...checker }),
});

const owns = (file: string) => ({ interface: { owns: [file] } });

ruleCases('team/ownership', {
  'is not asked of a team that owns nothing': [team({}, {}), 'N/A'],
  'fails one path spelled in two ways': [team(owns('./out/a.md'), owns('out/a.md')), 'FAIL', 'writer and checker'],
  'fails an owner that can only read': [
    team({ ...owns('a.md'), tools: ['Read', 'Bash(git diff)'] }, {}),
    'FAIL',
    'no tool that writes',
  ],
  'fails an owner that is denied its one tool': [team({ ...owns('a.md'), disallowedTools: 'Write' }, {}), 'FAIL'],
  'passes an owner with every tool': [team({ ...owns('a.md'), tools: ['gh'] }, {}), 'PASS'],
});

ruleCases('team/messages', {
  'warns of a message that nobody receives': [team({ interface: { sends: ['DONE'] } }, {}), 'WARN', 'nobody receives'],
  'fails a member that only hears itself': [
    team({ interface: { sends: ['GO'], receives: ['GO'] } }, {}),
    'FAIL',
    'nobody sends',
  ],
  'counts the orchestrator as a sender': [team({ interface: { receives: ['GO'] } }, {}, { sends: ['GO'] }), 'PASS'],
});
