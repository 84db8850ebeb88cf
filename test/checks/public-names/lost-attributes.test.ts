import { expect, test } from 'vitest';
import { comparePublicNames } from '../../../lib/checks/public-names/compare-public-names.ts';
import { type Files, filesAsChange } from '../files-as-change.ts';

const cache = (body: string, more = '') => ({
  'index.js': `export class Cache {\n  constructor(ttl) {\n    ${body}\n  }\n${more}}\n`,
});
const MANUAL = { 'README.md': 'console.log(cache.resetTtl);' };
const TEST = { 'test/cache.js': 'assert(cache.resetTtl);' };
const RENAMED = cache('this.resetTTL = ttl;');

async function compare(base: Files, edits: Files) {
  const { breaks, doubts } = await comparePublicNames(filesAsChange(base, edits));
  return breaks.length > 0 ? 'break' : doubts.length > 0 ? 'doubt' : 'safe';
}

test.each<[string, string, Files, Files]>([
  ['break', 'the manual and a test read it', { ...MANUAL, ...TEST }, RENAMED],
  ['break', 'only old declarations still have it', { ...MANUAL, ...TEST, 'types/a.d.ts': 'resetTtl: 1' }, RENAMED],
  ['doubt', 'only a test reads it', TEST, RENAMED],
  ['doubt', 'only the manual reads it', MANUAL, RENAMED],
  ['safe', 'nothing else reads it', {}, RENAMED],
  ['safe', 'only the changelog tells of it', { 'CHANGELOG.md': 'cache.resetTtl is new' }, RENAMED],
  ['safe', 'a getter stands for it', { ...MANUAL, ...TEST }, cache('this._ttl = ttl;', '  get resetTtl() {}\n')],
  ['safe', 'another file sets it', { ...MANUAL, ...TEST }, { ...cache('init(this);'), 'init.js': 'it.resetTtl = 1' }],
])('it is %s that a constructor stops setting an attribute, where %s', async (verdict, _, readers, edits) => {
  const base = { 'package.json': '{"name": "x"}', ...cache('this.resetTtl = ttl;'), ...readers };
  expect(await compare(base, edits)).toBe(verdict);
});

test('an attribute of a Python object counts too, unless it has an underscore', async () => {
  const code = (name: string) => ({
    'cache.py': `class Cache:\n    def __init__(self):\n        self.${name}: int = 1\n`,
  });
  const base = (name: string) => ({ ...code(name), 'README.md': `cache.${name}`, 'tests/test_a.py': `cache.${name}` });
  expect(await compare(base('size'), code('count'))).toBe('break');
  expect(await compare(base('_size'), code('count'))).toBe('safe');
});
