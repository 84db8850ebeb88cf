// `npx tsx bench/load-collections.ts FOLDER...` installs each collection with the built binary, asks the real Claude Code
// what it loaded, and prints the figures of docs/collections.md. It exits 1 unless every installed agent loads whole.
import path from 'node:path';
import { descriptionOf, textField } from '../lib/items/fields.ts';
import type { Item } from '../lib/items/item.ts';
import { correctCase, splitTools } from '../lib/items/tools.ts';
import { readCatalogue } from '../lib/sources/read-catalogue.ts';
import { probe } from '../test/support/client.ts';
import { CLAUDE_CODE, installClient } from '../test/support/client-packages.ts';
import { world } from '../test/support/world.ts';

type World = ReturnType<typeof world>;
type Named = { kind: string; name: string };

const COLUMNS = [
  'Collection',
  'Agents',
  'Skills',
  'Commands',
  'Repaired',
  'Blocked',
  'Agents whole if copied',
  'Agents whole if installed',
];

function words(text: string): string {
  return text.replaceAll('\\n', ' ').replace(/\s+/g, ' ').trim();
}

function inRightCase(tools: readonly string[]): string {
  return tools.map((tool) => correctCase(tool) ?? tool).join(', ');
}

/** The agents that the client lists with the description and the tools that their authors wrote. */
async function listedWhole(w: World, agents: readonly Item[]): Promise<Item[]> {
  const { agentListing, agentTools } = await probe(w);
  return agents.filter((agent) => {
    const written = textField(agent, 'name') ?? '';
    const name = written in agentListing ? written : agent.name;
    const tools = splitTools(agent.document.data.tools);
    const denied = splitTools(agent.document.data.disallowedTools);
    const listed = agentTools[name] ?? '';
    const hasTools =
      tools.length === 0 || tools.includes('*')
        ? listed.startsWith('All tools')
        : inRightCase(splitTools(listed)) === inRightCase(tools.filter((tool) => !denied.includes(tool)));
    return hasTools && words(agentListing[name] ?? '') === words(descriptionOf(agent));
  });
}

async function inWorld<T>(files: Parameters<typeof world>[0], work: (w: World) => Promise<T>): Promise<T> {
  const w = world(files, { keep: true });
  return work(w).finally(w.remove);
}

function landedPath({ kind, name }: Item): string {
  return `home/.claude/${kind}s/${name}${kind === 'skill' ? '/SKILL.md' : '.md'}`;
}

async function measure(folder: string): Promise<(string | number)[]> {
  const key = ({ kind, name }: Named): string => `${kind} ${name}`;
  const items = [
    ...new Map(
      readCatalogue(folder)
        .items.toReversed()
        .map((item) => [key(item), item]),
    ).values(),
  ];
  const agents = items.filter(({ kind }) => kind === 'agent');
  const copies = Object.fromEntries(agents.map((agent) => [landedPath(agent), agent.bytes]));
  const copied = await inWorld(copies, (w) => listedWhole(w, agents));

  return inWorld({}, async (w) => {
    const run = await w.run(['install', '--from', folder, '--all', '--skip-blocked', '--yes', '--json']);
    if (run.code !== 0) throw new Error(`The install of ${folder} failed: ${run.stdout}${run.stderr}`);
    const blocked: Named[] = run.json.blocked;
    const installed = items.filter((item) => !blocked.some((other) => key(other) === key(item)));
    const repaired = installed.filter(
      (item) => !w.exists(landedPath(item)) || w.read(landedPath(item)) !== item.bytes.toString(),
    );
    const wanted = installed.filter(({ kind }) => kind === 'agent');
    const whole = await listedWhole(w, wanted);
    for (const item of blocked) console.error(`blocked: ${key(item)}`);
    for (const agent of wanted.filter((item) => !whole.includes(item))) {
      console.error(`not loaded whole: ${agent.path}`);
      process.exitCode = 1;
    }
    const counts = ['agent', 'skill', 'command'].map(
      (wantedKind) => items.filter(({ kind }) => kind === wantedKind).length,
    );
    return [
      path.basename(folder),
      ...counts,
      repaired.length,
      blocked.length,
      copied.length,
      `${whole.length} of ${wanted.length}`,
    ];
  });
}

installClient(CLAUDE_CODE);
console.log(`| ${COLUMNS.join(' | ')} |\n|${'---|'.repeat(COLUMNS.length)}`);
for (const folder of process.argv.slice(2)) console.log(`| ${(await measure(path.resolve(folder))).join(' | ')} |`);
