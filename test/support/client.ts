// Starts the real Claude Code in a world, with an environment built from nothing, against a mock model on loopback.
import { CLAUDE_CODE, programOf } from './client-packages.ts';
import { loadReport, parseJson, probeTask, skillReport, spawnReport } from './client-report.ts';
import { type Script, startMockModel, type ToolCall } from './mock-model.ts';
import type { world } from './world.ts';

export type { Reply, Script, ToolCall, Turn } from './mock-model.ts';

type World = ReturnType<typeof world>;

/** Paths are relative to the world. */
interface ClientOptions {
  cwd?: string;
  configDir?: string;
  env?: Record<string, string>;
}

interface SessionOptions extends ClientOptions {
  prompt?: string;
  pluginDirs?: string[];
  /** Permission rules, such as `Bash` or `Bash(node *)`. `Skill` is always allowed. */
  allowedTools?: string[];
  /** More arguments for the client. */
  args?: string[];
}

interface ProbeOptions extends SessionOptions {
  /** The agent to start. Each further one is started by the one before it. */
  spawn?: string | string[];
  /** The skill to call. `NAME ARGS` passes arguments. */
  skill?: string;
}

function runClient(w: World, args: string[], modelUrl: string, { cwd, configDir, env }: ClientOptions) {
  const sealed = {
    ...(configDir && { CLAUDE_CONFIG_DIR: w.at(configDir) }),
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_ERROR_REPORTING: '1',
  };
  return w.exec(programOf(CLAUDE_CODE), args, { cwd, env: { ...env, ...sealed }, timeout: 150_000 });
}

/** Runs a subcommand, such as `['plugin', 'install', 'kit@market']`. */
export async function claude(w: World, args: string[], options: ClientOptions = {}) {
  const model = await startMockModel(() => undefined);
  return runClient(w, args, model.url, options).finally(model.stop);
}

/** Runs one session in which `script` plays the model, for the main thread and every subagent. */
export async function play(w: World, script: Script, options: SessionOptions = {}) {
  const { prompt = 'hello', pluginDirs = [], allowedTools = [] } = options;
  const args = [
    ...['-p', '--output-format', 'stream-json', '--verbose', '--include-hook-events'],
    ...['--allowedTools', 'Skill', ...allowedTools],
    ...['--settings', JSON.stringify({ env: { CLAUDE_CODE_TMPDIR: w.at('tmp') } })],
    ...pluginDirs.flatMap((folder) => ['--plugin-dir', w.at(folder)]),
    ...(options.args ?? []),
    ...['--', prompt],
  ];
  const { url, turns, failures, stop } = await startMockModel(script);
  const { code, stdout, stderr } = await runClient(w, args, url, options).finally(stop);
  if (failures.length > 0) throw failures[0];
  if (typeof code === 'string') throw new Error(`Claude Code ended with ${code}: ${stderr}`);
  const events = stdout.split('\n').flatMap((line) => parseJson(line) ?? []);
  const result: string | undefined = events.findLast((event) => event.result)?.result;
  /** Set where the client sent no request, as when a command is refused. */
  const error = turns.length > 0 ? undefined : stderr.trim() || result || 'no request';
  return { ...loadReport(turns, events), turns, events, result, error };
}

export const bash = (command: string): ToolCall => ({ name: 'Bash', input: { command } });

/** The subagent runs in the background unless `input` says otherwise. Its answer then comes in a later turn's text. */
export const startAgent = (type: string, prompt: string, input = {}): ToolCall => ({
  name: 'Agent',
  input: { description: `Run ${type}`, subagent_type: type, prompt, ...input },
});

export function callSkill(nameAndArguments: string): ToolCall {
  const [skill, ...args] = nameAndArguments.split(' ');
  return { name: 'Skill', input: args.length > 0 ? { skill, args: args.join(' ') } : { skill } };
}

/** What the client loads and sends to the model, and how it starts an agent or a skill. */
export async function probe(w: World, { spawn = [], skill, ...options }: ProbeOptions = {}) {
  const chain = [spawn].flat();
  const script: Script = ({ index, id, task }) => {
    if (index > 0) return undefined;
    const depth = chain.findIndex((_, level) => task === probeTask(level)) + 1;
    if (id && depth === 0) return undefined;
    const next = chain[depth];
    return [...(next ? [startAgent(next, probeTask(depth))] : []), ...(skill && !id ? [callSkill(skill)] : [])];
  };
  const session = await play(w, script, options);
  return {
    ...session,
    spawned: chain.length > 0 ? spawnReport(session.turns, session.events, chain.length) : undefined,
    skill: skill ? skillReport(session.turns) : undefined,
  };
}
