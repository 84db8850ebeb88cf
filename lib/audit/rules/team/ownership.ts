import path from 'node:path';
import type { Item } from '../../../items/item.ts';
import { allowlistOf, splitTools, toolName } from '../../../items/tools.ts';
import { codeList } from '../../house/prose.ts';
import { interfaceList, membersOf } from '../../house/team.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';

const WRITING_TOOLS = ['Write', 'Edit', 'NotebookEdit', 'Bash'];

function canWrite(agent: Item): boolean {
  const denied = splitTools(agent.document.data.disallowedTools);
  const allowed = (allowlistOf(agent) ?? WRITING_TOOLS).filter((tool) => !denied.includes(tool));
  return allowed.some((tool) => !tool.startsWith('Bash(') && WRITING_TOOLS.includes(toolName(tool)));
}

export const rule: Rule = {
  id: 'team/ownership',
  severity: 'high',
  category: 'consistency',
  summary: "No two of an orchestrator's subagents own one path, and an owner can write.",
  reason: 'Two writers of one file overwrite each other, and an owner with no tool to write never delivers.',
  fix: 'Leave the path in the `interface.owns` of one member.',
  appliesTo: (item, context) => membersOf(item, context).some((member) => interfaceList(member, 'owns').length > 0),
  *check(item: Item, context: Context): Iterable<Problem> {
    const line = item.document.lineOf('subagents');
    const owners = new Map<string, string>();
    for (const member of membersOf(item, context)) {
      const owned = new Set(interfaceList(member, 'owns').map((file) => path.posix.join(file, '.')));
      for (const file of owned) {
        const other = owners.get(file);
        if (other) yield { issue: `${other} and ${member.name} both own \`${file}\``, line };
        else owners.set(file, member.name);
      }
      if (owned.size === 0 || canWrite(member)) continue;
      const issue = `${member.name} owns ${codeList([...owned])}, and has no tool that writes`;
      yield { issue, line, fix: `Add \`Write\` to the tools of ${member.name}.` };
    }
  },
};

export const examples: Examples = {
  pass: {
    'agents/lead.md': '---\nname: lead\ndescription: Use when testing.\nsubagents: [writer, checker]\n---\nLead.\n',
    'agents/writer.md':
      '---\nname: writer\ndescription: Use when testing.\ninterface: { owns: [plan.md] }\n---\nWrite.\n',
    'agents/checker.md':
      '---\nname: checker\ndescription: Use when testing.\ninterface: { owns: [review.md] }\n---\nCheck.\n',
  },
  fail: {
    'agents/lead.md': '---\nname: lead\ndescription: Use when testing.\nsubagents: [writer, checker]\n---\nLead.\n',
    'agents/writer.md':
      '---\nname: writer\ndescription: Use when testing.\ninterface: { owns: [plan.md] }\n---\nWrite.\n',
    'agents/checker.md':
      '---\nname: checker\ndescription: Use when testing.\ninterface: { owns: [plan.md] }\n---\nCheck.\n',
  },
};
