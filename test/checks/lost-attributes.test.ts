import { expect, test } from 'vitest';
import { changed, manifest, nodeTests, packageJson } from '../support/change.ts';

const cache = (body: string) => ({ 'cache.js': `export class Cache extends Error {\n  ${body}\n}\n` });
const setting = (name: string) => `constructor(ttl) {\n    super(ttl);\n    this.${name} = ttl;\n  }`;
const reading = (name: string, ttl = 'a') => ({
  'test/cache.test.js': nodeTests("import { Cache } from '../cache.js';", {
    ttl: `new Cache('${ttl}').${name} === '${ttl}'`,
  }),
});

async function statusOf(name: string, manual: string, edits: Record<string, string>) {
  const project = { ...packageJson({ main: 'cache.js' }), ...manifest({ test: 'node --test' }), 'README.md': manual };
  const repo = changed({ ...project, ...cache(setting(name)), ...reading(name) }, edits, { commit: false });
  repo.commit('project', 'feat: name the limit');
  return (await repo.decide('no-breaking-api-change')).status;
}

test.each([
  ['fail', 'the manual reads it', 'ttl', 'console.log(cache.ttl);'],
  ['needs-review', 'only a test reads it', 'ttl', 'It has a ttl.'],
  ['pass', 'it has an underscore', '_ttl', 'console.log(cache._ttl);'],
])('is a %s where a constructor renames an attribute, and %s', async (status, _, name, manual) => {
  expect(await statusOf(name, manual, { ...cache(setting('limit')), ...reading('limit') })).toBe(status);
});

test('an attribute that the object still inherits is not lost', async () => {
  const edits = { ...cache(setting('limit')), ...reading('message', 'b') };
  expect(await statusOf('message', 'console.log(error.message);', edits)).toBe('pass');
});
