import { groupBy } from '../../core/lists.ts';

/** What `pnpm -r` and turbo put before each line of a package's output. */
const PREFIX = /^[\w@./-]+[ :](?:test|lint)(?::[\w-]+)?:(?: |$)/;

/** Packages run at once and their lines are mixed. This gives each one's output whole, as if it had run alone. */
export function unmixed(output: string): string {
  const packages = groupBy(output.split('\n'), (line) => PREFIX.exec(line)?.[0].trim() ?? '');
  return [...packages.values()].flatMap((lines) => lines.map((line) => line.replace(PREFIX, ''))).join('\n');
}
