import { existsSync } from 'node:fs';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** These need a download or a browser, so each has its own command and `npm test` leaves them out. */
const SEPARATE = ['client', 'targets', 'browser', 'package'];

/** With these, `npm test` would take over five minutes on a slow machine. */
const SLOW = [
  // They break, flood or race the program many times over.
  'test/apply/{faults,processes}.test.ts',
  'test/audit/dangers/large-scripts.test.ts',
  'test/e2e/{limits,large-sources}.test.ts',
  'test/operations/{model,two-clones}.test.ts',
  'test/scope/fuzz.test.ts',
  // They wait for large programs: npm and its registry, compilers, shells and LibreOffice.
  'test/checks/toolchains.test.ts',
  'test/e2e/{audit-program,completion,package,remote-sources,slides}.test.ts',
  'test/sources/fetch/npm.test.ts',
  // They take longer with each release.
  'test/e2e/{compatibility,foreign-lockfiles}.test.ts',
];

function project(name: string, include: string[], exclude: string[] = []): TestProjectInlineConfiguration {
  const globalSetup = [`test/real/${name}/setup.ts`].filter(existsSync);
  // Each test builds its own world, so the files of one worker can share the modules that they have loaded.
  return {
    test: {
      name,
      include,
      exclude,
      globalSetup,
      isolate: false,
      testTimeout: 180_000,
      hookTimeout: 600_000,
    },
  };
}

export default defineConfig({
  test: {
    projects: [
      project('main', ['test/**/*.test.ts'], ['test/real/**', ...SLOW]),
      project('slow', SLOW),
      ...SEPARATE.map((name) => project(name, [`test/real/${name}/**/*.test.ts`])),
    ],
  },
});
