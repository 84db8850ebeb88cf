import { expect, test } from 'vitest';
import { play, probe } from '../../support/client.ts';
import { PROJECT, teamWorld } from '../../support/installs.ts';
import { agent } from '../../support/items.ts';

const MENTIONED = [
  'notes.md',
  'Makefile',
  'notes.markdown',
  'docs/plan',
  'späti.md',
  'lines.md',
  'aside.md',
  'fenced.md',
];

const LIVELY = [
  'It costs $5, or $10.50, or $1k. Print $0, $1, $ARGUMENTS and $ARGUMENTS[0].',
  'Stay in ${CLAUDE_PROJECT_DIR}, in session ${CLAUDE_SESSION_ID}.',
  'Try !`touch ran-inline` and (!`touch ran-bracketed`).',
  '!`touch ran-first`',
  '```!\ntouch ran-block\n```',
  '````!\ntouch ran-long-block\n````',
  '```sh\necho "$1" \\$2 !`touch ran-fenced` @fenced.md\n```',
  'Read @notes.md, @Makefile @notes.markdown @docs/plan @späti.md @lines.md#L1 (and @aside.md).',
].join('\n\n');

function livelyWorld(prompt: string) {
  const files = MENTIONED.map((name) => [`project/${name}`, `ATTACHED-${name}\n`]);
  return teamWorld({ 'team/agents/lively/agent.md': agent('lively', {}, prompt), ...Object.fromEntries(files) });
}

test("an agent's slash command runs nothing, attaches nothing, and takes the typed text only as its request", async () => {
  const w = livelyWorld(LIVELY);
  await w.install('lively');
  const { turns, error } = await play(w, () => undefined, { prompt: '/lively zebra yak', allowedTools: ['Bash'] });
  expect(error).toBeUndefined();
  const sent = turns[0]?.text ?? '';
  const [prompt, request] = sent.slice(sent.indexOf('It costs')).split('## Request');
  expect(prompt).toContain('It costs $5, or $10.50, or $1k. Print $0, $1, $ARGUMENTS and $ARGUMENTS[0].');
  expect(prompt).toContain('echo "$1"');
  expect(prompt).not.toMatch(/zebra|yak/);
  expect(prompt).not.toContain(w.project);
  expect(request).toContain('zebra yak');
  expect(JSON.stringify(turns).match(/ATTACHED-[^\\]+/g)).toBeNull();
  expect(Object.keys(w.snapshot('project')).sort()).toEqual(MENTIONED.toSorted());
});

test('a block imports no file that its agent mentions', async () => {
  const w = livelyWorld('Read @../notes.md and **@../aside.md** and [@../lines.md](x) and `a`@../Makefile first.');
  await w.ok('project lively --from ../team');
  const { memory } = await probe(w);
  expect(memory).toContain('../notes.md');
  expect(memory.match(/ATTACHED-\S+/g)).toBeNull();
});

test("the client receives a block with its behaviors and criteria, beside the person's notes", async () => {
  const w = teamWorld({ [`${PROJECT}/CLAUDE.md`]: 'Mind the gap.\n' });
  await w.ok('project worker --from ../team');
  const { memory } = await probe(w);
  for (const text of ['Mind the gap.', 'Read .claude/ref/worker/guide.md.', '### careful', '### green']) {
    expect(memory).toContain(text);
  }
  expect(memory).not.toContain('registry:agent');
});

test('AGENTS.md is still read once a block has been added', async () => {
  const w = teamWorld({ 'project/AGENTS.md': 'Tabs, never spaces.\n' });
  expect((await probe(w)).memory).toContain('Tabs, never spaces.');
  await w.ok('project solo --from ../team');
  const { memory } = await probe(w);
  expect(memory).toContain('Tabs, never spaces.');
  expect(memory).toContain('Five.');
});

test('a ban with a pattern takes the whole tool away, which every conversion relies on', async () => {
  const fields = { tools: ['Read', 'Bash'], disallowedTools: ['Bash(rm *)'] };
  const w = teamWorld({ 'team/agents/wary/agent.md': agent('wary', fields) });
  await w.install('wary');
  const { spawned } = await probe(w, { spawn: 'wary' });
  expect(spawned?.tools).toEqual(['Read']);
});
