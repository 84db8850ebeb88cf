import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RegistryError } from '../../lib/core/errors.ts';
import { canonicalAddress, parseAddress, relativeAddress, withoutCredentials } from '../../lib/sources/address.ts';
import { world } from '../support/world.ts';

const NOWHERE = path.resolve('/no/such/project');
const machine = { home: path.resolve('/no/such/home') };
const parse = (text: string, base = NOWHERE) => parseAddress(text, base, machine);
const canonical = (text: string, base = NOWHERE) => canonicalAddress(text, base, machine);

test.each([
  ['acme/agents', 'https://github.com/acme/agents'],
  [' acme/agents\r\n', 'https://github.com/acme/agents'],
  ['github:acme/agents#v1', 'https://github.com/acme/agents#v1'],
  ['github.com/acme/agents', 'https://github.com/acme/agents'],
  ['acme/agents/skills/pdf#dev', 'https://github.com/acme/agents#dev:skills/pdf'],
  ['acme/agents#:./skills/', 'https://github.com/acme/agents#:skills'],
  ['acme/agents#semver:>=1 <3:a/b', 'https://github.com/acme/agents#semver:>=1 <3:a/b'],
  ['https://www.github.com/acme/agents/?tab=readme', 'https://github.com/acme/agents'],
  ['https://github.com/acme/agents/blob/main/a%20b/x.md#L3', 'https://github.com/acme/agents/blob/main/a%20b/x.md'],
  ['git+ssh://git@example.com:2222/a/b.git#feature/x', 'ssh://git@example.com:2222/a/b.git#feature/x'],
  ['git@example.com:a/b.git#v1:sub', 'git@example.com:a/b.git#v1:sub'],
  ['https://me:s3cret@example.com/a/b.git#v1', 'https://example.com/a/b.git#v1'],
  ['npm:@acme/agents@^1.2', 'npm:@acme/agents@^1.2'],
  ['https://s3cret@example.com/a/b#kit@1.0.0', 'https://example.com/a/b#kit@1.0.0'],
  ['npm:agents@next', 'npm:agents@next'],
  ['bundled', 'bundled'],
  ['~/agents', path.join(machine.home, 'agents')],
  ['./acme/agents', path.join(NOWHERE, 'acme/agents')],
  ['./repo#v1:sub', `${path.join(NOWHERE, 'repo')}#v1:sub`],
])('%j is recorded as %j', (text, recorded) => {
  expect(canonical(text)).toBe(recorded);
  expect(canonical(recorded)).toBe(recorded);
});

test("a GitLab page in a subgroup names that group's repository", () => {
  expect(parse('https://example.com/a/b/c/-/tree/main/x')).toMatchObject({
    url: 'https://example.com/a/b/c',
    revision: { path: 'main/x' },
  });
});

test('a folder that exists wins over GitHub, even with # in its name, and a slip under it stays local', () => {
  const w = world({ 'project/acme/agents': { folder: true }, 'project/c#': { folder: true } });
  for (const text of ['acme/agents', 'c#', 'acme/agents/typo']) {
    expect(parse(text, w.project)).toEqual({ type: 'folder', folder: w.at('project', text) });
  }
  expect(parse('c##v1', w.project)).toMatchObject({ type: 'git', url: w.at('project/c#') });
});

test.each([
  '',
  '--upload-pack=touch x',
  'ext::sh -c touch% x',
  'ssh://-oProxyCommand=x/repo',
  'git@-oProxyCommand=x:repo',
  'acme/agents#--upload-pack=x',
  'acme/agents#main:../..',
  'acme/agents#semver:banana',
  'acme/agents#a b',
  'https://github.com/a/b/tree/main/%2e%2e/x',
  'https://github.com/a/b/tree/%zz',
  'https://example.com/a\nb',
  'https://me:a@b#: c@example.com/a',
  'npm:',
  'npm:--global',
  'npm:../x',
  'npm:x@file:../y',
  'npm:x@a/b',
  'npm:x@y.tgz',
])('%j is refused', (text) => {
  expect(() => parse(text)).toThrow(expect.objectContaining({ code: 'bad-source', exitCode: 2 }));
});

test.each([
  ['https://s3cret@example.com/a', 'https://example.com/a'],
  ['https://me:s3/c@ret@example.com/a', 'https://example.com/a'],
  ['https://example.com:8443/a@b?token=s3cret#v1', 'https://example.com:8443/a@b#v1'],
  ['ssh://git:s3cret@example.com/a', 'ssh://git@example.com/a'],
  ['me:s3cret@example.com:a/b', 'example.com:a/b'],
  ["no password for 'https://s3cret@example.com': sorry", "no password for 'https://example.com': sorry"],
  ['npm:agents@1.0.0', 'npm:agents@1.0.0'],
])('without credentials, %j is %j', (text, clean) => {
  expect(withoutCredentials(text)).toBe(clean);
});

test('a project records local sources relative to itself, and they lead back to the same place', () => {
  const root = path.join(NOWHERE, '.claude');
  for (const [text, recorded] of [
    ['./skills', '../skills'],
    ['./.claude/a/b', './a/b'],
    ['../repo#feature/x:a/b', '../../repo#feature/x:a/b'],
    ['acme/agents', 'https://github.com/acme/agents'],
  ]) {
    expect(relativeAddress(canonical(text), root)).toBe(recorded);
    expect(canonical(recorded, root)).toBe(canonical(text));
  }
});

function outcome(text: string) {
  try {
    return { recorded: canonical(text) };
  } catch (error) {
    if (error instanceof RegistryError) return { refusal: error.message };
    throw error;
  }
}

const PIECES = 'https:// ssh:// file:// git@ npm: github: ext:: example.com github.com/ a b/c / /tree/ .git'.split(' ');
const MARKS = [...'#:@-.%?~\\ \n', '..', 'semver:', '^1', '%2F'];
const pieces = (list: string[]) => fc.array(fc.constantFrom(...list), { maxLength: 8 }).map((parts) => parts.join(''));

test('any text is refused cleanly, or is safe to hand to git and is recorded in a form that parses again', () => {
  const property = fc.property(pieces([...PIECES, ...MARKS]), (text) => {
    const { recorded } = outcome(text);
    if (recorded === undefined) return;
    const address = parse(text);
    if (address.type === 'folder') return;
    expect(canonical(recorded)).toBe(recorded);
    if (address.type !== 'git') return;
    expect(address.url).not.toMatch(/^-|^ext::/);
    expect(address.subdir.split('/')).not.toContain('..');
  });
  fc.assert(property, { seed: 7, numRuns: 5000 });
});

test('a password is in no recorded address and no refusal, whatever characters it holds', () => {
  const property = fc.property(pieces(['x', ...MARKS, '/']), pieces([...PIECES, ...MARKS]), (inside, tail) => {
    // `me:a@b/c@host` is a well-formed URL of the host `b`.
    fc.pre(!/@.*\//s.test(inside));
    const shown = JSON.stringify(outcome(`https://me:s3cret${inside}s3cret@example.com/a/b${tail}`));
    expect(shown).not.toContain('s3cret');
  });
  fc.assert(property, { seed: 7, numRuns: 3000 });
});
