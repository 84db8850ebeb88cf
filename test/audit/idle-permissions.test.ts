import { expect, test } from 'vitest';
import { auditTree, found } from '../support/audit.ts';

const SETTINGS = '.claude/settings.json';
const withRules = (permissions: object) => ({ [SETTINGS]: JSON.stringify({ permissions }) });

async function advice(permissions: object) {
  const { findings } = await auditTree(withRules(permissions), { rules: ['load/permission'] });
  return findings.map(({ fix }) => fix);
}

test.each([
  ['Write(migrations/**)', 'Edit(migrations/**)'],
  ['Grep(secrets/**)', 'Read(secrets/**)'],
  ['Write(/etc/**)', 'Edit(//etc/**)'],
  ['Read($HOME/.ssh/**)', 'Read(~/.ssh/**)'],
  ['Read($CLAUDE_PROJECT_DIR/.env)', 'Read(./.env)'],
  ['Bash(curl:*|sh)', 'Bash(curl * | sh)'],
  ['Bash(git:push:--force)', 'Bash(git push --force)'],
  ['Bash(git push:*--force*)', 'Bash(git push *--force*)'],
  ['Bash(git push*:*)', 'Bash(git push*)'],
  ['Bash(git push * --force:*)', 'Bash(git push * --force *)'],
  ['bash(rm *)', 'Bash(rm *)'],
])('the deny rule %s should be %s, which passes and covers it', async (rule, meant) => {
  expect(await advice({ deny: [rule] })).toEqual([`Change it to ${meant}.`]);
  expect(await advice({ deny: [rule, meant] })).toEqual([]);
});

test.each(['rm -rf', 'Delete(*)', 'Bash(rm *'])('the deny rule %s is shown what a rule looks like', async (rule) => {
  expect(await advice({ deny: [rule] })).toEqual([expect.stringContaining('as in Bash(rm *)')]);
});

test('a rule with braces needs a rule for each path', async () => {
  expect(await advice({ deny: ['Read(*.{pem,key})', 'Read(*.pem)'] })).toEqual([
    expect.stringContaining('Read(*.key)'),
  ]);
  expect(await advice({ deny: ['Read(*.{pem,key})', 'Read(*.pem)', 'Read(*.key)'] })).toEqual([]);
});

test("a path with one slash holds for the project's own folder", async () => {
  expect(await found('load/permission', { ...withRules({ deny: ['Read(/etc/**)'] }), 'etc/a': '' })).toEqual([]);
});

test.each([
  [['Write', 'Write(*)', 'WebFetch', 'mcp__press', 'mcp__*', '*', 'Agent(picker)']],
  [['Bash(rm -rf /*:*)', 'Bash(rm -rf *:*)', 'Bash(npm run db:*)', 'Bash(rake db:reset)', 'Bash(:(){ :|:& };:)']],
  [['Read(/secrets/**)', 'Read(//etc/**)', 'Read(~/.ssh/**)']],
  [['Write(./.env.local)', 'Read(**/.env*)']],
  [['Write(secrets/**)', 'Edit(./secrets/)']],
  [['Write(src/**)', 'Edit']],
  [['Bash(curl:* | sh)', 'Bash(curl:*)']],
  [['// Secrets', 7, null]],
])('the deny rules %j all hold, or are covered', async (deny) => {
  expect(await advice({ deny })).toEqual([]);
});

test.each([
  ['Write(dist/**)', 'Edit(src/**)'],
  ['Write(~/.claude/**)', 'Edit(.claude/**)'],
  ['Write(**/.env)', 'Read(/.env)'],
  ['Write(a)', `Read(${'a'.repeat(100_000)})`],
])('%s is not covered by a rule for another place', async (...deny) => {
  expect(await advice({ deny })).toHaveLength(1);
});

test('an ask rule is checked too, and an allow rule is not, since nothing is let through by mistake', async () => {
  expect(await advice({ ask: ['Write(a)'], allow: ['Write(b)'] })).toEqual(['Change it to Edit(a).']);
});

test('a rule in the local settings covers one in the shared settings', async () => {
  const local = { '.claude/settings.local.json': '{ "permissions": { "deny": ["Edit(a)"] } }' };
  expect(await found('load/permission', { ...withRules({ deny: ['Write(a)'] }), ...local })).toEqual([]);
});

test('rules with one fault are one finding, at the first of them, in a file with a BOM and CRLF', async () => {
  const text = JSON.stringify({ permissions: { deny: ['WebFetch', 'Write(a)', 'Write(b)'] } }, null, 2);
  const files = { [SETTINGS]: `\ufeff${text.replaceAll('\n', '\r\n')}` };
  expect(await found('load/permission', files)).toEqual([`medium ${SETTINGS}:5`]);
});
