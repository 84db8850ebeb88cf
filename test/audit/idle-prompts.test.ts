import { describe, expect, test } from 'vitest';
import { found } from '../support/audit.ts';
import { markdown, skill } from '../support/items.ts';
import { agent, PLUGIN } from '../support/orchard.ts';

const COMMAND = '.claude/commands/pick.md';
const command = (fields: object, body: string) => ({ [COMMAND]: markdown({ description: 'Pick.', ...fields }, body) });
const warns = async (rule: string, files: Record<string, string>) =>
  (await found(rule, files)).some((finding) => finding.startsWith('medium'));

describe('load/arguments', () => {
  test.each([
    [{}, 'Pick row $1.', true],
    [{}, 'Read `$1` first.', true],
    [{ 'argument-hint': 'ROW' }, '```sh\nROW="$1"\n```', true],
    [{ 'argument-hint': 'ROW' }, '```sh\ngh pr view $1\n```', true],
    [{}, 'Check out the local branch $1 - and be careful.', true],
    [{ arguments: ['tree', 'row'] }, 'Pick $tree in row $1.', false],
    [{}, 'Pick row $0 of $1.', false],
    [{}, 'Pick $ARGUMENTS[0], then $1.', false],
    [{}, 'Write \\$1 as it is.', false],
    [{}, 'Pears cost $1 per kilo, or $1.50 in winter.', false],
    [{ 'argument-hint': 'ROW' }, "List them with `sh -c 'basename $1' _ rows`.", false],
    [{}, 'Count them with `cut -f $1 rows`.', false],
    [{ 'argument-hint': 'ROW' }, '```sh\n#!/bin/sh\nROW="$1"\n```', false],
  ])('a command with %j and the body %j counts from 1: %s', async (fields, body, expected) => {
    expect(await warns('load/arguments', command(fields, body))).toBe(expected);
  });

  test('a skill that asks for no arguments is left alone', async () => {
    expect(await found('load/arguments', { 'skills/s/SKILL.md': skill('s', {}, 'Bind $1.') })).toEqual([]);
  });
});

describe('load/inline', () => {
  test.each([
    [undefined, 'git status | head -5', false],
    [undefined, 'node --version', false],
    [undefined, 'date && (gh pr view || true)', true],
    ['Bash(gh pr create:*)', 'gh pr view', true],
    ['Read, Bash(gh pr *)', 'gh pr view 2>/dev/null || echo none', false],
    ['Bash(${CLAUDE_SKILL_DIR}/pick.sh:*)', '"${CLAUDE_SKILL_DIR}/pick.sh" $ARGUMENTS', false],
    ['Bash(git:*)', 'git diff $(git merge-base HEAD main)', true],
    ['Bash(echo:*)', "echo '$(pwd)'", false],
    ['Bash', 'git diff $(git merge-base HEAD main)', false],
  ])('with the allowed tools %s, the inline command %s is refused: %s', async (tools, code, expected) => {
    expect(await warns('load/inline', command({ 'allowed-tools': tools }, `Rows: !\`${code}\``))).toBe(expected);
  });

  test.each([[{ allow: ['Bash(gh:*)'] }], [{ defaultMode: 'bypassPermissions' }]])(
    "the scope's permissions %j approve it",
    async (permissions) => {
      const settings = { '.claude/settings.json': JSON.stringify({ permissions }) };
      expect(await found('load/inline', { ...command({}, '!`gh pr view`'), ...settings })).toEqual([]);
    },
  );
});

describe('load/invocation', () => {
  const hidden = { 'skills/ship/SKILL.md': skill('ship', { 'disable-model-invocation': true }) };

  test.each([
    ['Then call `Skill(orchard:ship)`.', true],
    ['Use the Skill tool to run `/ship`.', true],
    ['Ask the person to type `/ship`.', false],
    ['Use the Skill tool for `/weigh`; then run `/ship` by hand.', false],
    ['The Skill tool cannot run `/ship`.', false],
    ['Never call `Skill(orchard:ship)`.', false],
    ['Then call `Skill(other:ship)`.', false],
  ])('"%s" calls a skill that only a person may start: %s', async (body, expected) => {
    const files = { ...PLUGIN, ...hidden, 'skills/pick/SKILL.md': skill('pick', {}, body) };
    expect(await warns('load/invocation', files)).toBe(expected);
  });

  test.each([
    [{ agent: 'picker' }, true],
    [{ agent: 'picker', context: 'fork' }, false],
    [{ agent: 'build' }, false],
  ])('a skill with %j loses its agent: %s', async (fields, expected) => {
    const files = { 'agents/picker.md': agent('picker'), 'skills/s/SKILL.md': skill('s', fields) };
    expect(await warns('load/invocation', files)).toBe(expected);
  });

  test('a skill that nobody may start is a note', async () => {
    const files = { 'skills/s/SKILL.md': skill('s', { 'disable-model-invocation': true, 'user-invocable': false }) };
    expect(await found('load/invocation', files)).toEqual([expect.stringMatching(/^info /)]);
  });
});

describe('load/model', () => {
  test.each([
    ['claude-3-7-sonnet-latest', true],
    ['claude-sonnet-4-20250514', true],
    ['claude-sonnet-4.5', true],
    ['claude-4-opus', true],
    ['claude-opus-4-20250514', false],
    ['claude-sonnet-4-6', false],
    ['claude-haiku-4-5-20251001', false],
    ['us.anthropic.claude-sonnet-4-20250514-v1:0', false],
  ])('the API refuses %s: %s', async (model, expected) => {
    expect(await warns('load/model', { 'agents/a.md': agent('a', { model }) })).toBe(expected);
  });

  test("a scope's model is checked, unless the scope names another provider", async () => {
    const settings = (env: object) => ({
      '.claude/settings.json': JSON.stringify({ model: 'claude-sonnet-4-20250514', env }),
    });
    expect(await warns('load/model', settings({}))).toBe(true);
    expect(await warns('load/model', settings({ CLAUDE_CODE_USE_BEDROCK: '1' }))).toBe(false);
  });
});

describe('load/missing-tool', () => {
  test.each([
    [{}, '1. If unsure, use `AskUserQuestion` to ask.', true],
    [{ tools: 'Read' }, '- **First**: Use WebFetch to get the guide.', true],
    [{ tools: 'Read, WebFetch' }, 'Use WebFetch to get the guide.', false],
    [{ tools: undefined }, 'Use the Bash tool to count rows.', false],
    [{ tools: 'Read', memory: 'user' }, 'Use the Write tool to keep notes.', false],
    [{ tools: 'Read' }, 'Never use the Bash tool to count rows.', false],
    [{}, 'If it is available, use AskUserQuestion.', false],
    [{}, 'Start me with `claude --agent a`.\nUse AskUserQuestion.', false],
  ])('an agent with %j that is told %j lacks a tool: %s', async (fields, body, expected) => {
    expect(await warns('load/missing-tool', { 'agents/a.md': agent('a', fields, body) })).toBe(expected);
  });
});
