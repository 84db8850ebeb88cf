import type { Define } from './context.ts';

export interface CommandEntry {
  name: string;
  group: 'Install:' | 'Look:' | 'Author:' | 'Audit:' | 'Integrate:';
  summary: string;
  load(): Promise<{ define: Define }>;
}

/** Only the module of the command that runs is loaded. */
// biome-ignore format: one command a line
export const COMMANDS: CommandEntry[] = [
  { name: 'init', group: 'Author:', summary: 'Start a registry', load: () => import('./commands/init.ts') },
  { name: 'new', group: 'Author:', summary: 'Scaffold an item, with its catalogue row', load: () => import('./commands/new.ts') },
  { name: 'catalog', group: 'Author:', summary: 'Rewrite the catalogue tables', load: () => import('./commands/catalog.ts') },
  { name: 'validate', group: 'Author:', summary: 'Check a registry against the schemas', load: () => import('./commands/validate.ts') },
  { name: 'audit', group: 'Audit:', summary: 'Find what would not load, is unsafe or wastes context', load: () => import('./commands/audit.ts') },
  { name: 'doccheck', group: 'Audit:', summary: 'Check that the commands in the docs would run', load: () => import('./commands/doccheck.ts') },
];
