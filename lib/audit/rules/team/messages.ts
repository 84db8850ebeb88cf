import type { Item } from '../../../items/item.ts';
import { interfaceList, membersOf } from '../../house/team.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';

type Direction = 'sends' | 'receives';

/** For a member, its messages in one direction that nobody else has in the other. */
function unmatched(team: readonly Item[], own: Direction, other: Direction): (member: Item) => string[] {
  const holders = new Map<string, Set<Item>>();
  for (const agent of team) {
    for (const message of interfaceList(agent, other))
      holders.set(message, (holders.get(message) ?? new Set<Item>()).add(agent));
  }
  return (member) =>
    interfaceList(member, own).filter(
      (message) => ![...(holders.get(message) ?? [])].some((agent) => agent !== member),
    );
}

function talks(member: Item): boolean {
  return interfaceList(member, 'sends').length + interfaceList(member, 'receives').length > 0;
}

export const rule: Rule = {
  id: 'team/messages',
  severity: 'high',
  category: 'consistency',
  summary: 'Each message that a member of a team waits for is sent by another.',
  reason: 'A member that waits for words which nobody sends waits for ever.',
  fix: "Use the same words in one member's `interface.sends` and in the other's `interface.receives`.",
  appliesTo: (item, context) => membersOf(item, context).some(talks),
  *check(item: Item, context: Context): Iterable<Problem> {
    const line = item.document.lineOf('subagents');
    const members = membersOf(item, context);
    const unsent = unmatched([item, ...members], 'receives', 'sends');
    const unheard = unmatched([item, ...members], 'sends', 'receives');
    for (const member of members) {
      for (const message of unsent(member))
        yield { issue: `${member.name} waits for "${message}", which nobody sends`, line };
      for (const message of unheard(member)) {
        yield { issue: `${member.name} sends "${message}", which nobody receives`, line, severity: 'medium' };
      }
    }
  },
};

export const examples: Examples = {
  pass: {
    'agents/lead.md': '---\nname: lead\ndescription: Use when testing.\nsubagents: [writer, checker]\n---\nLead.\n',
    'agents/writer.md':
      '---\nname: writer\ndescription: Use when testing.\ninterface: { sends: [PLAN READY] }\n---\nWrite.\n',
    'agents/checker.md':
      '---\nname: checker\ndescription: Use when testing.\ninterface: { receives: [PLAN READY] }\n---\nCheck.\n',
  },
  fail: {
    'agents/lead.md': '---\nname: lead\ndescription: Use when testing.\nsubagents: [writer, checker]\n---\nLead.\n',
    'agents/writer.md':
      '---\nname: writer\ndescription: Use when testing.\ninterface: { sends: [PLAN DONE] }\n---\nWrite.\n',
    'agents/checker.md':
      '---\nname: checker\ndescription: Use when testing.\ninterface: { receives: [PLAN READY] }\n---\nCheck.\n',
  },
};
