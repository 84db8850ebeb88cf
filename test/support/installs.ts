import { expect } from 'vitest';
import { agent, behavior, criterion, skill } from './items.ts';
import { world } from './world.ts';

export const USER = 'home/.claude';
export const PROJECT = 'project/.claude';

/** For `snapshot`: everything but our own bookkeeping. The store counts, since people edit it. */
export const VISIBLE = { skip: /(^|\/)\.git$|(^|\/)\.registry\/(?!store)[^/]+$/ };

export const PARAGRAPHS = ['One.', 'Two.', 'Three.', 'Four.', 'Five.'].join('\n\n');

/** A native registry in `team/`: `lead` starts `worker`, which needs the skill `tidy`. `solo` stands alone. */
export const TEAM = {
  'team/agents/lead/agent.md': agent('lead', {
    type: 'orchestrator',
    subagents: ['worker'],
    tools: ['Agent'],
    behaviors: ['careful'],
  }),
  'team/agents/worker/agent.md': agent(
    'worker',
    { skills: ['tidy'], behaviors: ['careful'], criteria: ['green'] },
    'Read ref/guide.md.',
  ),
  'team/agents/worker/ref/guide.md': 'The guide.\n',
  'team/agents/solo/agent.md': agent('solo', {}, PARAGRAPHS),
  'team/behaviors/careful.md': behavior('careful'),
  'team/criteria/green.md': criterion('green'),
  'team/skills/tidy/SKILL.md': skill('tidy', { version: '1.0.0' }, PARAGRAPHS),
  'team/skills/tidy/scripts/run.sh': { script: '#!/bin/sh\necho tidy\n' },
};

/** A world with that registry, and shorthands for the steps that tests share. */
export function teamWorld(files: Parameters<typeof world>[0] = {}, options?: Parameters<typeof world>[1]) {
  const w = world({ ...TEAM, ...files }, options);
  /** Runs a command that must succeed. */
  const ok = async (args: string | string[], runOptions?: Parameters<typeof w.run>[1]) => {
    const result = await w.run(args, runOptions);
    expect(result.code, result.stdout + result.stderr).toBe(0);
    return result;
  };
  return {
    ...w,
    ok,
    install: (args: string) => ok(`install --from ../team ${args}`),
    edit(file: string, from: string, to: string) {
      expect(w.read(file)).toContain(from);
      w.write({ [file]: w.read(file).replace(from, () => to) });
    },
    /** The state of each installed item, by name. */
    async states(args = '', runOptions?: Parameters<typeof w.run>[1]) {
      const { items } = (await w.run(`status --json ${args}`.trim(), runOptions)).json;
      return Object.fromEntries(items.flatMap(({ name, state }) => (state === 'not-installed' ? [] : [[name, state]])));
    },
    /** Runs a command that must fail with `code` and change nothing. */
    async refuses(args: string | string[], code: number, runOptions?: Parameters<typeof w.run>[1]) {
      const before = w.snapshot();
      const result = await w.run(args, runOptions);
      expect(result.code, result.stdout + result.stderr).toBe(code);
      expect(w.snapshot()).toEqual(before);
      expect(result.stderr).not.toMatch(/^\s+at |\[internal\]/m);
      return Object.assign(result, { text: result.stdout + result.stderr });
    },
  };
}
