import { execFileSync } from 'node:child_process';
import path from 'node:path';
import fs from 'fs-extra';
import { type Command, type Machine, PACKAGE_ROOT } from './machine.ts';

const VERSIONS = { openskills: '1.5.0', skills: '1.7.4', rulesync: '17.0.0' };
const FOLDER = path.join(PACKAGE_ROOT, 'node_modules/.cache/peers');
const NO_TELEMETRY = { DO_NOT_TRACK: '1', DISABLE_TELEMETRY: '1', NO_UPDATE_NOTIFIER: '1', CI: '1' };

export interface Peer {
  install: Command;
  /** Where it puts the skills. */
  folder: string;
}

function installPeers(): void {
  if (Object.keys(VERSIONS).every((name) => fs.existsSync(path.join(FOLDER, 'node_modules', name)))) return;
  fs.outputJsonSync(path.join(FOLDER, 'package.json'), { private: true, dependencies: VERSIONS });
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], {
    cwd: FOLDER,
    stdio: ['ignore', 2, 2],
  });
}

/** Other installers from npm, each set to put the skills in `source/skills` where Claude Code looks. None has a gate. */
export function peersFor(machine: Machine, source: string, node: string): Record<string, Peer> {
  installPeers();
  const command = (name: keyof typeof VERSIONS, ...args: string[]): Command => {
    const home = path.join(FOLDER, 'node_modules', name);
    const { bin } = fs.readJsonSync(path.join(home, 'package.json'));
    return {
      node,
      args: [path.join(home, bin[name] ?? bin), ...args],
      env: NO_TELEMETRY,
      before: () => machine.reset(),
    };
  };
  const user = path.join(machine.home, '.claude/skills');
  const prepareRulesync = (): void => {
    machine.reset();
    fs.copySync(path.join(source, 'skills'), path.join(machine.project, '.rulesync/skills'));
  };
  return {
    openskills: { install: command('openskills', 'install', source, '--global', '--yes'), folder: user },
    skills: {
      install: command('skills', 'add', source, '--global', '--agent', 'claude-code', '--skill', '*', '--yes'),
      folder: user,
    },
    rulesync: {
      install: {
        ...command('rulesync', 'generate', '--targets', 'claudecode', '--features', 'skills'),
        before: prepareRulesync,
      },
      folder: path.join(machine.project, '.claude/skills'),
    },
  };
}
