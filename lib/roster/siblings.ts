import type { ScopeName } from '../core/scope.ts';
import type { Kind } from '../items/item.ts';
import type { Member } from './member.ts';
import { overlapText, roundScore } from './overlap.ts';
import { Similarity } from './similarity.ts';
import { countTerms } from './vectors.ts';

export interface Sibling {
  name: string;
  score: number;
  file: string;
}

/** Gives, for any member of a group of one kind, those of the others that score `from` or more with it, closest first. */
export function siblingsWithin(group: readonly Member[], from: number): (member: Member) => Sibling[] {
  const similarity = new Similarity(countTerms(group, ({ item }) => overlapText(item)));
  return (member) =>
    similarity
      .matches(group.indexOf(member), from)
      .sort((a, b) => b.score - a.score)
      .map(({ index, score }) => {
        const { name, file } = group[index] as Member;
        return { name, score: roundScore(score), file };
      });
}

/** Of two items with one name, the client takes the project's agent, and the user's skill or command. */
export function winningScope(kind: Kind): ScopeName {
  return kind === 'agent' ? 'project' : 'user';
}

/** The members of a kind that the model can pick. */
export function visibleOf(members: readonly Member[], kind: 'agent' | 'skill'): Member[] {
  const winner = winningScope(kind);
  const byName = new Map<string, Member>();
  for (const member of members) {
    if (member.kind === kind && byName.get(member.name)?.scope !== winner) byName.set(member.name, member);
  }
  return [...byName.values()];
}
