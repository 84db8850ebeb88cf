import { expect, test } from 'vitest';
import { auditTree, found } from '../support/audit.ts';

const SETTINGS = '.claude/settings.json';
const withRules = (permissions: object) => ({ [SETTINGS]: JSON.stringify({ permissions }) });

async function advice(permissions: object) {
  const { findings } = await auditTree(withRules(permissions), { rules: ['load/permission'] });
  return findings.map(({ fix }) => fix);
}

test.each([
  ['Write(migrations/**)', 'Write Edit(migrations/**).'],
  ['Grep(secrets/**)', 'Write Read(secrets/**).'],
  ['Read(/etc/passwd)', 'Write Read(//etc/passwd).'],
  ['Read($HOME/.ssh/**)', 'Write ~ for the home folder.'],
  ['Edit(**/*.{pem,key})', 'Write a rule for each path.'],
  ['Bash(curl:* | sh)', 'Write a space for the colon, as in Bash(curl * | sh).'],
  ['Bash(git:push*)', 'Write a space for the colon, as in Bash(git push*).'],
  ['Bash(git push * --force:*)', 'Write a space for the colon, as in Bash(git push * --force *).'],
  ['bash(rm *)', 'Write Bash(rm *).'],
  ['rm -rf', 'Name the tool, as in Bash(rm *) or Read(.env).'],
])('the deny rule %s is given a form that holds', async (rule, fix) => {
  expect(await advice({ deny: [rule] })).toEqual([fix]);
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

test('a rule for another path does not cover one that is dead', async () => {
  expect(await advice({ deny: ['Write(dist/**)', 'Read(.env)', 'Edit(src/**)'] })).toEqual(['Write Edit(dist/**).']);
});

test('an ask rule is checked too, and an allow rule is not, since nothing is let through by mistake', async () => {
  expect(await advice({ ask: ['Write(a)'], allow: ['Write(b)'] })).toEqual(['Write Edit(a).']);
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
