/** Each node, with the nodes that it needs. */
export type Needs<T> = ReadonlyMap<T, readonly T[]>;

/** All that `start` needs, directly or not. It is among them only if it is on a cycle. */
function reachableFrom<T>(start: T, needs: Needs<T>): Set<T> {
  const reached = new Set(needs.get(start));
  for (const node of reached) for (const next of needs.get(node) ?? []) reached.add(next);
  return reached;
}

/** Gives a function that names another need of `from` which already brings in `to`, so that the edge could go. */
export function impliedEdges<T>(needs: Needs<T>): (from: T, to: T) => T | undefined {
  const known = new Map<T, Set<T>>();
  const reaches = (node: T, goal: T): boolean => {
    const reached = known.get(node) ?? reachableFrom(node, needs);
    known.set(node, reached);
    return reached.has(goal);
  };
  // On a cycle each edge would imply the other.
  return (from, to) =>
    needs
      .get(from)
      ?.find((other) => other !== to && reaches(other, to) && !reaches(other, from) && !reaches(to, other));
}

/** Stages in which each node needs only nodes of earlier ones. A node on a cycle, or above one, is in none. */
export function stagesOf<T>(needs: Needs<T>): T[][] {
  const waiting = new Map([...needs].map(([node, needed]) => [node, needed.length]));
  const users = new Map([...needs.keys()].map((node): [T, T[]] => [node, []]));
  for (const [node, needed] of needs) for (const one of needed) users.get(one)?.push(node);
  const release = (user: T): boolean => waiting.set(user, (waiting.get(user) ?? 0) - 1).get(user) === 0;
  const stages: T[][] = [];
  let stage = [...needs.keys()].filter((node) => waiting.get(node) === 0);
  while (stage.length > 0) {
    stages.push(stage);
    stage = stage.flatMap((node) => users.get(node) ?? []).filter(release);
  }
  return stages;
}
