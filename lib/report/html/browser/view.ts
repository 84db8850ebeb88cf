import type { PageData } from '../page-data.ts';
import type { Route } from './route.ts';

/** A drop-down list that sets one part of the route. Its first option is the default, whose value is empty. */
export interface Choice {
  key: keyof Route;
  label: string;
  options: [value: string, label: string][];
}

export interface View {
  id: string;
  title: string;
  searchable: boolean;
  choices(data: PageData): Choice[];
  /** `status` is also read out when the filters change. */
  draw(data: PageData, route: Route): { status: string; content: Node[] };
}

export function choiceOf(key: keyof Route, label: string, values: string[]): Choice {
  return {
    key,
    label,
    options: [['', 'All'], ...[...new Set(values)].map((value): [string, string] => [value, value])],
  };
}

export function kindChoice({ items }: PageData): Choice {
  return choiceOf('kind', 'Kind', items.map(({ kind }) => kind).sort());
}
