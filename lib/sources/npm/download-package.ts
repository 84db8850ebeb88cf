import fs from 'node:fs';
import path from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { RegistryError } from '../../core/errors.ts';
import { parseOrNothing } from '../../core/json.ts';
import { upwards } from '../../core/paths.ts';
import { oneLine } from '../../core/text.ts';
import { withoutCredentials } from '../credentials.ts';
import { runTool, type ToolResult, timedOut } from '../run-tool.ts';
import type { FetchOptions } from '../source.ts';

export interface Download {
  version: string;
  tarball: string;
}

interface PackOutput {
  error?: { code?: string; summary?: string };
}

const PATIENCE_SECONDS = 120;

const FLAGS = [
  ...['--json', '--ignore-scripts', '--loglevel=error', '--logs-max=0', '--update-notifier=false'],
  // npm's own pauses between tries add up to more than a minute.
  ...['--fetch-retries=1', '--fetch-retry-mintimeout=500'],
  // `npm run` and `npx` hand their own flags down through the environment.
  ...['--dry-run=false', '--offline=false', '--global=false'],
];

/** On Windows `npm` is a batch file, which only a shell can start. */
function npmCommand({ platform, node }: Environment): [program: string, ...args: string[]] {
  const script = path.join(path.dirname(node), 'node_modules/npm/bin/npm-cli.js');
  return platform === 'win32' && fs.existsSync(script) ? [node, script] : ['npm'];
}

function parseOutput(stdout: Buffer): PackOutput {
  return parseOrNothing<PackOutput>(stdout) ?? {};
}

export function integrityMismatch(spec: string, expected: string): RegistryError {
  return new RegistryError('integrity-mismatch', `the tarball of ${spec} does not match the hash ${expected}`, {
    hint: 'It was changed after it was published. Ask its publisher or the keeper of the npm registry why.',
    exitCode: 1,
  });
}

function failure(spec: string, name: string, { stdout, stderr }: ToolResult): RegistryError {
  const { code, summary } = parseOutput(stdout).error ?? {};
  if (code === 'EINTEGRITY') return integrityMismatch(spec, 'that the npm registry gives');
  if (code === 'ETARGET') {
    return new RegistryError('no-matching-version', `no published version matches ${spec}`, {
      hint: `\`npm view ${name} versions\` lists what there is.`,
    });
  }
  const reason = oneLine(withoutCredentials(summary || stderr)).slice(0, 400);
  return new RegistryError('source-unreachable', `cannot fetch ${spec}: ${reason}`, {
    hint: `Check that \`npm view ${name}\` works here: a private package needs \`npm login\` or a token in .npmrc.`,
  });
}

/** Has the person's npm pick a version, download it into `folder` and check it against the registry's hash. */
export async function downloadPackage(
  name: string,
  range: string,
  folder: string,
  { environment, base, progress }: FetchOptions,
): Promise<Download> {
  const spec = `${name}@${range}`;
  const [program, ...script] = npmCommand(environment);
  // With an empty cache of its own, npm cannot pass off an old answer when the registry is down.
  const places = [`--pack-destination=${folder}`, `--cache=${path.join(folder, 'npm-cache')}`];
  const args = [...script, 'pack', ...FLAGS, ...places, '--', spec];
  const cwd = [...upwards(base)].find((above) => fs.existsSync(path.join(above, '.npmrc'))) ?? folder;
  progress?.(`Fetching npm:${spec}`);
  const { variables } = environment;
  const result = await runTool({ program, args, cwd, variables, patienceSeconds: PATIENCE_SECONDS }, environment);
  if (result.timedOutAfter) throw timedOut(`npm:${spec}`, result.timedOutAfter);
  const [packed]: { version?: string }[] = Object.values(parseOutput(result.stdout));
  const tarball = fs.readdirSync(folder).find((file) => file.endsWith('.tgz'));
  if (!result.ok || !packed?.version || !tarball) throw failure(spec, name, result);
  return { version: packed.version, tarball: path.join(folder, tarball) };
}
