import { KB, MB } from './units.ts';

/** Each is many times the largest seen in 3,229 public items. */
export const LIMITS = {
  entryBytes: 2 * MB,
  frontmatterBytes: 64 * KB,
  yamlDepth: 32,
  yamlAliases: 100,
  itemBytes: 200 * MB,
  itemFiles: 20_000,
  sourceFiles: 200_000,
  sourceBytes: 1024 * MB,
} as const;
