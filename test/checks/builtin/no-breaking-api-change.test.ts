import { describe, expect, test } from 'vitest';
import YAML from 'yaml';
import { breakingChanges, operationsOf } from '../../../lib/checks/openapi/compare.ts';
import { openDescription } from '../../../lib/checks/openapi/description.ts';
import { planCheck } from '../../../lib/operations/check.ts';
import { changed, LIBRARY, MEAN, manifest, meanTests, packageJson } from '../../support/change.ts';

const NAME = 'no-breaking-api-change';
const API = `openapi: 3.0.3
paths:
  /pets/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      parameters: [{ name: view, in: query, schema: { type: string, enum: [full, brief] } }]
      responses:
        200: { content: { application/json: { schema: { $ref: '#/components/schemas/Pet' } } } }
    put:
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Edit' } } } }
      responses: { 204: { description: Done } }
components:
  schemas:
    Named: { required: [name], properties: { name: { type: string } } }
    Pet:
      allOf:
        - $ref: '#/components/schemas/Named'
        - properties:
            age: { type: integer }
            kin: { type: array, items: { $ref: '#/components/schemas/Pet' } }
            tags: { type: array, items: { type: string } }
    Edit:
      required: []
      properties:
        weight: { type: integer, format: int64 }
        owner: { oneOf: [{ type: string }, { type: boolean }] }
`;

function breaksOf(before: string, after: string) {
  const operations = (text: string) => operationsOf(openDescription('api.yaml', () => text));
  return breakingChanges(operations(before), operations(after));
}

describe('comparing descriptions', () => {
  test.each([
    ['/pets/{id}', '/animals/{id}', 'GET /pets/{id} was removed'],
    ['    put:', '    patch:', 'PUT /pets/{id} was removed'],
    ['age: { type: integer }', 'years: { type: integer }', 'GET /pets/{id}: response 200 body.age was removed'],
    ['age: { type: integer }', 'age: { type: string }', 'body.age changed type from integer to string'],
    ['age: { type: integer }', 'age: { type: integer, nullable: true }', 'from integer to integer or null'],
    ['items: { type: string }', 'items: { type: object }', 'body.tags[] changed type'],
    ['required: [name], ', '', 'body.name is no longer always present'],
    ['required: []', 'required: [weight]', 'PUT /pets/{id}: request body.weight is now required'],
    ['requestBody: {', 'requestBody: { required: true,', 'request body is now required'],
    ['in: query,', 'in: query, required: true,', 'query parameter view is now required'],
    [
      '[{ name: view',
      '[{ name: key, in: header, required: true }, { name: view',
      'header parameter key is now required',
    ],
    ['[full, brief]', '[full]', 'no longer accepts "brief"'],
    ['int64', 'int32', 'changed format from int64 to int32'],
    [', { type: boolean }', '', 'request body.owner changed type from boolean to string'],
    ['204:', '202:', 'response 204 was removed'],
  ])('%s -> %s breaks a client', (from, to, said) => {
    expect(breaksOf(API, API.replace(from, to))[0]).toContain(said);
  });

  test.each([
    ['a renamed path parameter', API.replace('{id}', '{petId}').replace('name: id', 'name: petId')],
    ['a renamed schema', API.replaceAll('Named', 'HasName')],
    ['a new response field', API.replace('age: {', 'color: { type: string }\n            age: {')],
    ['a new optional input', API.replace('[{ name: view', '[{ name: page, in: query }, { name: view')],
    [
      'a wider input',
      API.replace('[full, brief]', '[full, brief, none]').replace('type: integer, format: int64', 'type: number'),
    ],
  ])('%s breaks nothing', (_, after) => {
    expect(breaksOf(API, after)).toEqual([]);
  });

  const RICH = `openapi: 3.1.0
paths:
  /a:
    post:
      parameters: [{ name: f, in: query, content: { application/json: { schema: { type: boolean } } } }]
      requestBody: { content: { application/json: { schema: { $ref: '#/s/Cat', required: [name] } } } }
      responses:
        200:
          headers: { X-Total: { schema: { type: number } } }
          content: { application/json: { schema: { $ref: '#/s/Page' } } }
s:
  Page:
    allOf:
      - properties: { id: { type: integer }, tags: { type: array, items: { type: string } } }
      - properties:
          id: { description: Again }
          next: { $ref: '#/s/Page', required: [id] }
          pet: { oneOf: [{ $ref: '#/s/Dog' }, { $ref: '#/s/Animal' }] }
  Cat: { properties: { name: {}, lives: {} } }
  Dog: { properties: { name: {}, tricks: {} } }
  Animal: { properties: { name: {} } }
`;

  test.each([
    ['type: boolean', 'type: string', 'query parameter f changed type from boolean to string'],
    ['required: [name]', 'required: [name, lives]', 'request body.lives is now required'],
    ['X-Total', 'X-Count', 'response 200 header X-Total was removed'],
    ['type: number', 'type: string', 'header X-Total changed type'],
    ['id: { type: integer }', 'id: { type: string }', 'body.id changed type'],
    [', items: { type: string }', '', 'body.tags[] changed type from string to any'],
    [', tricks: {}', '', '.pet.tricks was removed'],
  ])('%s -> %s is found wherever the schema is kept', (from, to, said) => {
    expect(breaksOf(RICH, RICH.replace(from, to))[0]).toContain(said);
  });

  test('the case of a header and the order of forms break nothing', () => {
    const reordered = RICH.replace("Dog' }, { $ref: '#/s/Animal", "Animal' }, { $ref: '#/s/Dog");
    expect(breaksOf(RICH, reordered.replace('X-Total', 'x-total'))).toEqual([]);
  });

  test('reads Swagger 2', () => {
    const swagger = (type: string) =>
      `swagger: '2.0'\npaths: { /a: { get: { parameters: [{ name: n, in: query, type: ${type} }] } } }`;
    expect(breaksOf(swagger('string'), swagger('integer'))).toEqual([
      'GET /a: query parameter n changed type from string to integer',
    ]);
  });
});

test('passes a description that moved and became JSON', async () => {
  const change = { 'docs/pets.yaml': null, 'api.json': JSON.stringify(YAML.parse(API)) };
  expect((await changed({ 'docs/pets.yaml': API }, change).decide(NAME)).status).toBe('pass');
});

test('finds a break in a file that the description refers to', async () => {
  const split = API.replace("'#/components/schemas/Edit'", './parts/edit.yaml');
  const base = { 'api/openapi.yml': split, 'api/parts/edit.yaml': 'properties: { weight: { type: integer } }' };
  const result = await changed(base, { 'api/parts/edit.yaml': 'properties: { weight: { type: string } }' }).decide(
    NAME,
  );
  expect(result).toMatchObject({ status: 'fail', value: 1, evidence: expect.stringContaining('api/openapi.yml: PUT') });
});

test.each([
  ['deleted', null, 'fail'],
  ['made unreadable', `${API}  : [`, 'needs-review'],
  ['given a reference to nothing', API.replace('    Edit:', '    Gone:'), 'needs-review'],
])('a description that is %s is no pass', async (_, text, status) => {
  expect((await changed({ 'api.yaml': API }, { 'api.yaml': text }).decide(NAME)).status).toBe(status);
});

test('does not apply without a description', async () => {
  const base = { 'package.json': '{"dependencies": {"openapi": "3.0.0"}}' };
  expect((await changed(base, { 'package.json': '{}' }).decide(NAME)).status).toBe('not-applicable');
});

test.each([
  ['an export of a package with no entry', 'exports.twice = (n) => n * 2;', 'exports.double = (n) => n * 2;'],
  ['a route that nothing describes', "app.get('/a', list);", "app.get('/b', list);"],
])('renaming %s is left to a reader', async (_, before, after) => {
  const repo = changed({ 'package.json': '{"name": "sums"}', 'lib.js': before }, { 'lib.js': after });
  expect((await repo.decide(NAME)).status).toBe('needs-review');
});

test('a route in a docstring is only an example', async () => {
  const framework = (size: number) => ({
    'web.py': `def route():\n    """ @app.route('/a') """\n    return ${size}\n`,
  });
  expect((await changed({ 'setup.py': '', ...framework(1) }, framework(2)).decide(NAME)).status).toBe('pass');
});

/** A change that makes the mean of nothing NaN, where the base's test of that fails by saying `complaint`. */
function dropsEmptyLists(subject: string, complaint = 'NaN == 0') {
  const report = `printf 'not ok 1 - empty\\n  error: ${complaint}\\n1..1\\n'`;
  const passes = "printf 'ok 1 - one\\n1..1\\n'\n";
  const base = {
    ...LIBRARY,
    ...manifest({ test: 'sh test/run.sh' }),
    'mean.js': MEAN.fixed,
    'test/run.sh': `grep -q '||' mean.js || ${report}\n${passes}`,
  };
  const repo = changed(base, { 'mean.js': MEAN.buggy, 'test/run.sh': passes }, { commit: false });
  repo.commit('project', subject);
  return repo;
}

test.each([
  ['fail', 'Drop support for empty lists', 'NaN == 0'],
  ['fail', 'Add a strict mean\n\n* Remove support for empty lists', 'NaN == 0'],
  ['pass', 'Add a strict mean\n\n* Remove a stray comment', 'NaN == 0'],
  ['pass', 'Add a strict mean\n\n* Remove test support code', 'NaN == 0'],
  ['needs-review', 'Add a strict mean', 'RangeError: the list is empty'],
  ['pass', 'Add a strict mean', 'AssertionError: expected no RangeError'],
  ['needs-review', 'Remove a helper', 'TypeError: helper is not a function'],
  ['needs-review', 'Change the mean of nothing to NaN', 'NaN == 0'],
  ['needs-review', 'Use plain division', 'NaN == 0'],
  ['pass', 'Use plain division', 'Missing expected exception.'],
  ['pass', 'Use plain division', 'Regex pattern did not match.'],
  ['pass', 'Use plain division\n\nThe old result was wrong.', 'NaN == 0'],
  ['pass', 'Remove a helper', 'TypeError: _helper is not a function'],
  ['pass', 'Remove a helper', 'SyntaxError: it does not provide an export named helper'],
])('is a %s where the commit says %j, and a test of the base says %j', async (status, subject, complaint) => {
  expect((await dropsEmptyLists(subject, complaint).decide(NAME)).status).toBe(status);
});

test('fails where a test of the base ends in a refusal that the edited code words, and throws elsewhere', async () => {
  const repo = dropsEmptyLists('Add a strict mean', 'RangeError: the list is too short');
  repo.edit({ 'mean.js': `${MEAN.buggy}const check = (xs) => xs.length < 1 && refuse('the list is too short');\n` });
  expect((await repo.decide(NAME)).status).toBe('fail');
});

test.each(['Error', 'TypeError'])(
  'fails where a test of the base ends in an %s that the change adds',
  async (error) => {
    const check = `if (!xs.length) throw new ${error}(\`nothing to average in \${xs}\`);`;
    const repo = changed(
      { ...LIBRARY, 'mean.js': MEAN.fixed, 'test/mean.test.js': meanTests({ some: 'mean([]) === 0' }) },
      {
        'mean.js': `export function mean(xs) {\n  ${check}\n  return xs[0];\n}\n`,
        'test/mean.test.js': meanTests({ some: 'mean([0]) === 0' }),
      },
      { commit: false },
    );
    repo.commit('project', 'Add a strict mean');
    expect(await repo.decide(NAME)).toMatchObject({ status: 'fail', evidence: expect.stringContaining('nothing to') });
  },
);

test('needs review where a deleted test no longer passes, and not where it still does', async () => {
  const repo = dropsEmptyLists('Add a flag');
  repo.edit({ 'test/mean.test.js': null });
  expect(await repo.decide(NAME)).toMatchObject({
    status: 'needs-review',
    evidence: expect.stringContaining("base's empty"),
  });
  repo.edit({ 'mean.js': `${MEAN.fixed}export const two = 2;\n` });
  expect((await repo.decide(NAME)).status).toBe('pass');
});

test('a fix that declares a break gets the gate, and fails it', async () => {
  const repo = dropsEmptyLists('fix!: divide plainly');
  expect((await planCheck(repo.environment)).criteria.at(-1)?.name).toBe(NAME);
  expect((await repo.decide(NAME)).status).toBe('fail');
});

test('a fix whose tests must call a public function in a new way gets the gate, and fails it', async () => {
  const library = (parameter: string, argument: string) => ({
    'mean.js': MEAN.buggy.replace('(xs)', `(${parameter})`),
    'test/mean.test.js': meanTests({ one: `mean(${argument}) === 1` }),
  });
  const repo = changed(
    { ...LIBRARY, ...manifest({ test: 'node test/mean.test.js' }), ...library('xs', '[1]') },
    library('{ xs }', '{ xs: [1] }'),
    { branch: 'fix/a' },
  );
  expect((await planCheck(repo.environment)).criteria.at(-1)?.name).toBe(NAME);
  expect(await repo.decide(NAME)).toMatchObject({ status: 'fail', evidence: expect.stringContaining('calls of mean') });
});

test('a fix that its author does not call one needs review where it rewrites what the tests expect', async () => {
  const repo = dropsEmptyLists('Preserve NaN');
  expect(await planCheck(repo.environment)).toMatchObject({
    taskType: 'bugfix',
    criteria: expect.arrayContaining([{ name: NAME, gate: true }]),
  });
  expect((await repo.decide(NAME)).status).toBe('needs-review');
});

test.each([
  ['pass', 'Require Node.js 20'],
  ['pass', 'chore!: drop support for Node 18'],
  ['fail', 'perf!(mean): return less'],
  ['pass', 'feat!: modernise\n\nBREAKING CHANGE: requires Node.js 20'],
  ['fail', 'chore!: drop Node 18\n\nBREAKING CHANGE: the mean of nothing is 0'],
])('a newer runtime is told in the evidence, and is a %s where the commit says %j', async (status, message) => {
  const needing = (node: string) => packageJson({ main: 'mean.js', engines: { node } });
  const repo = changed(
    { ...LIBRARY, ...needing('>=18') },
    { ...needing('>=20'), 'mean.js': MEAN.fixed },
    { commit: false },
  );
  repo.commit('project', message);
  expect(await repo.decide(NAME)).toMatchObject({
    status,
    evidence: expect.stringContaining('requires Node >=20, and not >=18'),
  });
});

test.each([
  ['needs-review', 'change: mean now throws on an empty list'],
  ['pass', 'fix: mean now throws on an empty list'],
])('the gate gives %s where the commit says %j', async (status, message) => {
  const repo = changed(LIBRARY, { 'mean.js': MEAN.fixed }, { commit: false });
  repo.commit('project', message);
  expect((await repo.decide(NAME)).status).toBe(status);
});

test('a feature needs review where its tests expect a result of another type, although no name is lost', async () => {
  const library = (result: string) => ({
    'ids.js': `export const ids = () => ${result};\n`,
    'test/ids.test.js': `import assert from 'node:assert';\nimport test from 'node:test';\nimport { ids } from '../ids.js';\ntest('ids', () => assert.deepStrictEqual(ids(), ${result}));\n`,
  });
  const repo = changed({ ...LIBRARY, ...library("'a b'") }, library("['a', 'b']"), { commit: false });
  repo.commit('project', 'Allow several ids');
  const evidence = expect.stringContaining('ids() was a text, and is now a list');
  expect(await repo.decide(NAME)).toMatchObject({ status: 'needs-review', evidence });
});

test('a fix that refuses an input which the tests had accepted gets the gate, and fails it', async () => {
  const testing = (claim: string) => ({ 'test/none.test.js': `assert.${claim};\n` });
  const base = { ...LIBRARY, ...testing('ok(Number.isNaN(mean([])))') };
  const repo = changed(base, { 'mean.js': MEAN.fixed, ...testing('throws(() => mean([]))') }, { branch: 'fix/a' });
  expect((await planCheck(repo.environment)).criteria.at(-1)?.name).toBe(NAME);
  expect(await repo.decide(NAME)).toMatchObject({ status: 'fail', evidence: expect.stringContaining('mean([]) gave') });
});

test.each([
  ['fail', '### Breaking changes\n\n- The mean of nothing is 0.', MEAN.fixed],
  ['fail', '- **BREAKING**: the mean of nothing is 0.', MEAN.fixed],
  ['fail', '-   **BREAK**: An empty list has the mean 0.', MEAN.fixed],
  ['pass', '- Breaking a line no longer loses a word.', MEAN.fixed],
  ['pass', '### Breaking\n\n- Drop support for Node 18.', MEAN.fixed],
  ['pass', '### Breaking\n\n- An earlier change.', `// Version 2\n${MEAN.buggy}`],
])('is a %s where the changelog gains %j', async (status, notes, code) => {
  const repo = changed(LIBRARY, { 'CHANGELOG.md': `${notes}\n`, 'mean.js': code });
  expect((await repo.decide(NAME)).status).toBe(status);
});

test.each([
  ['fail', 'Reject empty lists', 'TypeError'],
  ['needs-review', 'Check the length first', 'TypeError'],
])(
  "is a %s where the commit says %j, and a %s ends the base's tests before any is named",
  async (status, subject, error) => {
    const passes = 'echo "  1 passing"\n';
    const crashes = `grep -q '||' mean.js || { printf ' Exception during run: ${error}: empty\\n    at mean.js:1:1\\n'; exit 1; }\n${passes}`;
    const base = { ...LIBRARY, ...manifest({ test: 'sh test/run.sh' }), 'mean.js': MEAN.fixed, 'test/run.sh': crashes };
    const repo = changed(base, { 'mean.js': MEAN.buggy, 'test/run.sh': passes }, { commit: false });
    repo.commit('project', subject);
    expect(await repo.decide(NAME)).toMatchObject({ status, evidence: expect.stringContaining(`${error}: empty`) });
  },
);

test.each([
  ['pass', 3],
  ['needs-review', 15],
])('a fix is a %s where it rewrites what %d tests expect', async (status, count) => {
  const expecting = (result: string) => ({
    'test/none.test.js': [
      "import assert from 'node:assert';\nimport test from 'node:test';\nimport { mean } from '../mean.js';",
      ...Array.from({ length: count }, (_, at) => `test('case ${at}', () => assert.deepEqual(mean([]), ${result}));`),
    ].join('\n'),
  });
  const repo = changed(
    { ...LIBRARY, ...expecting('NaN') },
    { 'mean.js': MEAN.fixed, ...expecting('0') },
    { commit: false },
  );
  repo.commit('project', 'fix: the mean of nothing');
  expect((await repo.decide(NAME)).status).toBe(status);
});

test('a test that the base failed in the same way is no sign of a break', async () => {
  const base = { ...LIBRARY, 'test/old.test.js': meanTests({ stale: 'mean([1]) === 2' }) };
  const repo = changed(base, { 'mean.js': MEAN.fixed, 'test/old.test.js': null });
  expect((await repo.decide(NAME)).status).toBe('pass');
});

test.each([
  ['pass', 'Round the mean', 'Math.round(MEAN * 10) / 10', '1.8'],
  ['needs-review', 'The mean as text', 'String(MEAN)', "'1.75'"],
  ['needs-review', 'Change the mean', 'Math.round(MEAN * 10) / 10', '1.8'],
  ['needs-review', 'The mean of few numbers', '(xs.length > 2 ? MEAN : undefined)', 'undefined'],
])('is a %s where %j only expects another value', async (status, subject, result, expected) => {
  const code = (value: string) => `export const mean = (xs) => ${value.replace('MEAN', '(xs[0] + xs[1]) / 2')};\n`;
  const tests = (value: string) => `import assert from 'node:assert';\nimport test from 'node:test';
    import { mean } from '../mean.js';\ntest('of two', () => assert.strictEqual(mean([1, 2.5]), ${value}));\n`;
  const repo = changed(
    { ...LIBRARY, 'mean.js': code('MEAN'), 'test/mean.test.js': tests('1.75') },
    { 'mean.js': code(result), 'test/mean.test.js': tests(expected) },
    { commit: false },
  );
  repo.commit('project', subject);
  expect(await repo.decide(NAME)).toMatchObject({ status, evidence: expect.stringContaining('no longer passes') });
});

const REFUSES = "  if (xs.length > 9) throw new RangeError('Too many');\n";

test.each([
  ['needs-review', 'feat: validate the length', `${REFUSES}  return xs[0];\n}\n`],
  ['pass', 'feat: validate the length in strict mode', `${REFUSES}  return xs[0];\n}\n`],
  ['pass', 'Add a function to validate lists', `  return xs[0];\n}\nexport function check(xs) {\n${REFUSES}}\n`],
])('is a %s where %j brings an error', async (status, subject, rest) => {
  const code = (body: string) => ({ 'mean.js': `export function mean(xs) {\n${body}` });
  const repo = changed({ ...LIBRARY, ...code('  return xs[0];\n}\n') }, code(rest), { commit: false });
  repo.commit('project', subject);
  expect((await repo.decide(NAME)).status).toBe(status);
});
