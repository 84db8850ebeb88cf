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
  { name: 'doccheck', group: 'Audit:', summary: 'Check that the commands in the docs would run', load: () => import('./commands/doccheck.ts') },
];
