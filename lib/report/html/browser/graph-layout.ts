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

/** The edges that lead from an item to all that it needs, at any remove, and those that lead straight to it. */
export function edgesAround(item: number, edges: readonly PageEdge[]): PageEdge[] {
  const needs = neighbours(edges, 'from');
  const reached = new Set([item]);
  for (const from of reached) for (const to of needs.get(from) ?? []) reached.add(to);
  return edges.filter(({ from, to }) => reached.has(from) || to === item);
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
  const users = neighbours(edges, 'to');
  const waiting = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const rowOf = new Map<number, number>();
  const meanRowOfUsers = (item: number): number => {
    const rows = users.get(item)?.flatMap((user) => rowOf.get(user) ?? []) ?? [];
    return rows.reduce((sum, row) => sum + row, 0) / (rows.length || 1);
  };
  const columns: number[][] = [];
  while (waiting.size > 0) {
    const blockers = (item: number): number => users.get(item)?.filter((user) => waiting.has(user)).length ?? 0;
    const fewest = Math.min(...[...waiting].map(blockers));
    const column = [...waiting].filter((item) => blockers(item) === fewest);
    column.sort((a, b) => meanRowOfUsers(a) - meanRowOfUsers(b));
    column.forEach((item, row) => {
      waiting.delete(item);
      rowOf.set(item, (row + 0.5) / column.length);
    });
    columns.push(column);
  }
  return columns;
}
