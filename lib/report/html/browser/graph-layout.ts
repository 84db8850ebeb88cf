import type { PageEdge } from '../page-data.ts';

function neighbours(edges: readonly PageEdge[], of: 'from' | 'to'): Map<number, number[]> {
  const found = new Map<number, number[]>();
  for (const edge of edges) {
    const others = found.get(edge[of]) ?? [];
    others.push(of === 'from' ? edge.to : edge.from);
    found.set(edge[of], others);
  }
  return found;
}

/** The edges, split into groups that share no item, the largest first. */
export function connectedGroups(edges: readonly PageEdge[]): PageEdge[][] {
  const [needs, users] = [neighbours(edges, 'from'), neighbours(edges, 'to')];
  const groupOf = new Map<number, PageEdge[]>();
  for (const edge of edges) {
    const group = groupOf.get(edge.from) ?? [];
    const reached = new Set(group.length > 0 ? [] : [edge.from]);
    for (const item of reached) {
      groupOf.set(item, group);
      for (const next of [...(needs.get(item) ?? []), ...(users.get(item) ?? [])]) reached.add(next);
    }
    group.push(edge);
  }
  return [...new Set(groupOf.values())].sort((a, b) => b.length - a.length);
}

/** Columns in which each item stands right of all that need it, and near them. Only a cycle breaks that. */
export function columnsOf(edges: readonly PageEdge[]): number[][] {
  const [needs, users] = [neighbours(edges, 'from'), neighbours(edges, 'to')];
  const waiting = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const rowOf = new Map<number, number>();
  const meanRowOfUsers = (item: number): number => {
    const rows = users.get(item)?.flatMap((user) => rowOf.get(user) ?? []) ?? [];
    return rows.reduce((sum, row) => sum + row, 0) / (rows.length || 1);
  };
  const countWaiting = (of: Map<number, number[]>, item: number): number =>
    of.get(item)?.filter((other) => waiting.has(other)).length ?? 0;
  // A cycle is entered where that leaves the fewest arrows pointing back.
  const lead = (item: number): number => countWaiting(needs, item) - countWaiting(users, item);
  const columns: number[][] = [];
  while (waiting.size > 0) {
    const ready = [...waiting].filter((item) => countWaiting(users, item) === 0);
    const column =
      ready.length > 0 ? ready : [[...waiting].reduce((best, item) => (lead(item) > lead(best) ? item : best))];
    column.sort((a, b) => meanRowOfUsers(a) - meanRowOfUsers(b));
    column.forEach((item, row) => {
      waiting.delete(item);
      rowOf.set(item, (row + 0.5) / column.length);
    });
    columns.push(column);
  }
  return columns;
}
