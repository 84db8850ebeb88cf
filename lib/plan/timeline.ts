import type { TransactionRecord } from '../generated/transaction.ts';

/** A scope's transactions by id, oldest first. Pruning leaves gaps. */
export type Timeline = ReadonlyMap<number, TransactionRecord>;

function lastId(timeline: Timeline): number {
  return [...timeline.keys()].at(-1) ?? 0;
}

/** The ids of the transactions that made the scope what it is now, newest first. A rollback steps over what it undid. */
export function standing(timeline: Timeline): number[] {
  const ids: number[] = [];
  for (let id = lastId(timeline); id > 0; ) {
    const record = timeline.get(id);
    if (record && record.restores === undefined) ids.push(id);
    id = Math.min(record?.restores ?? id, id - 1);
  }
  return ids;
}

/** The ids to undo, in order, to get back to how things were just after `goal`. A rollback can be among them. */
export function routeBack(timeline: Timeline, goal: number): number[] {
  const ids: number[] = [];
  for (let id = lastId(timeline); id > goal; ) {
    const restores = timeline.get(id)?.restores;
    const stepsOver = restores !== undefined && restores >= goal && restores < id;
    if (!stepsOver) ids.push(id);
    id = stepsOver ? restores : id - 1;
  }
  return ids;
}
