import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { type TransactOptions, transact } from '../apply/transact.ts';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { shellQuoted } from '../core/shell-word.ts';
import type { HooksOutput } from '../generated/output/hooks.ts';
import { Draft } from '../plan/draft.ts';
import {
  EMPTY_SETTINGS,
  HOOK_PROGRAM,
  HOOKS,
  HOOKS_FOLDER,
  withHooks,
  withoutHooks,
} from '../state/client/hook-settings.ts';
import { Layout } from '../state/layout.ts';
import { chooseScope, type ScopeOptions } from '../state/scope.ts';
import { scopeDisk } from '../state/scope-disk.ts';

export type HooksOptions = ScopeOptions & TransactOptions;

const SETTINGS = 'settings.json';

/** The settings as they were, kept only where taking the hooks out would not give them back: an empty `"hooks"`, say. */
const ORIGINAL = `${HOOKS_FOLDER}/settings.original`;

interface Settings {
  text: string | undefined;
  file: string;
  /** The hooks' program, as a shell word. */
  program: string;
}

function readSettings(draft: Draft, layout: Layout): Settings {
  const file = path.join(layout.scope.namedRoot, SETTINGS);
  const bytes = draft.file(SETTINGS)?.bytes;
  if (bytes ? !isUtf8(bytes) : draft.entry(SETTINGS)?.type === 'folder') {
    throw new RegistryError('bad-settings', 'this is not UTF-8 text', { file, hint: 'Save it as UTF-8 JSON.' });
  }
  const named = layout.promptPath(HOOK_PROGRAM);
  const program = layout.scope.name === 'project' ? `"\${CLAUDE_PROJECT_DIR:-.}/${named}"` : shellQuoted(named);
  return { text: bytes?.toString(), file, program };
}

/** The package may be in an npx cache that is gone tomorrow, so the scope gets its own copy of the program. */
function draftInstall(draft: Draft, { text, file, program }: Settings, { packageRoot }: Environment): void {
  const edited = withHooks(text ?? '', program, file);
  if (edited !== text) draft.save(SETTINGS, Buffer.from(edited));
  const isFirst = text !== undefined && withoutHooks(text, file) === text;
  if (isFirst && (text === EMPTY_SETTINGS || withoutHooks(edited, file) !== text))
    draft.put(ORIGINAL, { type: 'file', bytes: Buffer.from(text), mode: 0o600 });
  const built = path.join(packageRoot, 'dist', 'hooks');
  for (const name of fs.readdirSync(built)) {
    draft.put(`${HOOKS_FOLDER}/${name}`, { type: 'file', bytes: fs.readFileSync(path.join(built, name)), mode: 0o666 });
  }
}

function draftUninstall(draft: Draft, { text = '', file, program }: Settings): void {
  const edited = withoutHooks(text, file);
  const original = draft.file(ORIGINAL)?.bytes;
  if (draft.entry(HOOKS_FOLDER)) draft.remove(HOOKS_FOLDER);
  if (edited === text) return;
  if (original && withHooks(original.toString(), program, file) === text) draft.save(SETTINGS, original);
  else if (edited === EMPTY_SETTINGS) draft.vacate(SETTINGS, Buffer.from(edited));
  else draft.save(SETTINGS, Buffer.from(edited));
}

function changeHooks(
  action: 'install' | 'remove',
  environment: Environment,
  options: HooksOptions,
): Promise<HooksOutput> {
  const layout = new Layout(chooseScope(environment, options, 'user'), environment);
  return transact(layout, options, () => {
    const draft = new Draft(scopeDisk(layout));
    const obstacle = draft.obstacleAbove(HOOK_PROGRAM);
    if (obstacle) {
      const hint = 'Move it away, and run the command again.';
      throw new RegistryError('in-the-way', 'this is not a plain folder', { file: layout.locate(obstacle), hint });
    }
    const settings = readSettings(draft, layout);
    (action === 'install' ? draftInstall : draftUninstall)(draft, settings, environment);
    const steps = draft.steps();
    const paths = steps.flatMap((step) => ((step.after ?? step.before)?.type === 'file' ? step.path : []));
    const changes = HOOKS.map(
      ({ name }) => ({ action: steps.length > 0 ? action : 'keep', kind: 'hook', name }) as const,
    );
    const command = action === 'install' ? 'hooks install' : 'hooks uninstall';
    return {
      result: {
        scope: layout.scope.name,
        settings: settings.file,
        changes: changes.map((change) => ({ ...change, paths })),
      },
      transaction: { command, changes, steps },
    };
  });
}

/** Adds the drift and overlap hooks to a scope's `settings.json`, touching nothing else in it. */
export function installHooks(environment: Environment, options: HooksOptions = {}): Promise<HooksOutput> {
  return changeHooks('install', environment, options);
}

/** Takes the hooks out again. Settings that nobody has edited since come back byte for byte. */
export function uninstallHooks(environment: Environment, options: HooksOptions = {}): Promise<HooksOutput> {
  return changeHooks('remove', environment, options);
}
