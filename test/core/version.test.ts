import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { world } from '../support/world.ts';

test("--version prints the package's version", async () => {
  expect((await world().run('--version')).stdout).toBe(`${manifest.version}\n`);
});
