import type { Item } from '../../../items/item.ts';
import { PLUGIN_MANIFEST } from '../../../items/plugin/find-parts.ts';
import { permissionsIn } from '../../permission-rules.ts';
import type { Context, Examples, Origin, Problem, Rule, SetProblem } from '../../rule.ts';
import { scopeSettingsOf } from '../../settings-files.ts';

type Unread = Problem & { path: string };

const NAMES_SECRETS = /^(?!#).*(?:\.env\b|secret|credential|\.pem\b|\.key\b)/im;

/** Where people put a plugin's file, the manifest's key that could name it, and where the client looks for it. */
const ASTRAY = [
  ['hooks.json', 'hooks', 'hooks/hooks.json'],
  ['.claude-plugin/hooks.json', 'hooks', 'hooks/hooks.json'],
  ['.claude-plugin/.mcp.json', 'mcpServers', '.mcp.json'],
] as const;

function textAt(path: string, { read }: Origin): string {
  return read(path)?.toString() ?? '';
}

/** The project starts the client with a file of servers of its own choosing. */
function passesServers(origin: Origin): boolean {
  return ['../package.json', '../Makefile', '../README.md'].some((path) =>
    textAt(path, origin).includes('--mcp-config'),
  );
}

/** A hook gives the `.claudeignore` its effect, or a deny rule does its work. */
function guardsSecrets(origin: Origin): boolean {
  return scopeSettingsOf(origin).some(
    (file) =>
      /claude-?ignore/i.test(file.text) ||
      permissionsIn(file, 'deny').some(({ tool, pattern = '' }) => tool === 'Read' && NAMES_SECRETS.test(pattern)),
  );
}

function* inScope(origin: Origin): Iterable<Unread> {
  if (origin.scope === 'user') return;
  const servers = ['mcp.json', '.mcp.json'].find((path) => /"(?:command|url)"/.test(textAt(path, origin)));
  if (servers && !origin.exists('../.mcp.json') && !passesServers(origin))
    yield {
      path: servers,
      issue: 'The client reads no file of servers inside .claude, so it does not start these',
      fix: 'Move it to the top of the project, as .mcp.json.',
    };
  const ignored = textAt('../.claudeignore', origin);
  if (ignored.trim() !== '')
    yield {
      path: '../.claudeignore',
      issue: 'The client does not read a .claudeignore, so the model can still open what it lists',
      fix: 'Deny each path in settings.json, as in "permissions": { "deny": ["Read(.env)"] }.',
      severity: NAMES_SECRETS.test(ignored) && !guardsSecrets(origin) ? undefined : 'info',
    };
}

function* inPlugin(origin: Origin): Iterable<Unread> {
  const manifests = textAt(PLUGIN_MANIFEST, origin) + textAt('.claude-plugin/marketplace.json', origin);
  for (const part of ['agents', 'commands', 'skills', 'hooks']) {
    const path = `.claude-plugin/${part}`;
    const [first] = manifests.includes(path) || origin.exists(`${part}/`) ? [] : origin.list(path);
    if (first)
      yield {
        path: `${path}/${first}`,
        issue: `The client does not look for a plugin's ${part} inside .claude-plugin`,
        fix: 'Move the folder up beside .claude-plugin.',
        cause: `parts beside the manifest in ${origin.shownAs}`,
      };
  }
  for (const [path, key, place] of ASTRAY) {
    const text = textAt(path, origin);
    // Cursor and Copilot look for hooks at the top, and number their files.
    const isOurs = path.includes('/')
      ? text.includes('"command"')
      : text.includes('CLAUDE_PLUGIN_ROOT') && !text.includes('"version"');
    if (isOurs && !manifests.includes(`"${key}"`) && !origin.exists(place))
      yield { path, issue: `The client does not look for a plugin's "${key}" here`, fix: `Move the file to ${place}.` };
  }
}

function unreadIn(origin: Origin): SetProblem[] {
  const unread = origin.layout === 'scope' ? inScope(origin) : origin.layout === 'plugin' ? inPlugin(origin) : [];
  return [...unread].map(({ path, ...problem }) => ({
    ...problem,
    item: { name: origin.plugin ?? path, path, origin },
  }));
}

export const rule: Rule = {
  id: 'load/location',
  severity: 'medium',
  category: 'structure',
  summary:
    "A file that the client does not read where it lies: servers in `.claude/mcp.json`, a `.claudeignore` that lists secrets, or a plugin's parts inside `.claude-plugin`. Info: any other `.claudeignore`.",
  reason: 'The client says nothing, and its author believes that the file is in force.',
  fix: 'Move it to where the client looks.',
  appliesTo: () => false,
  checkAll: (_: readonly Item[], { origins }: Context) => origins.flatMap(unreadIn),
};

export const examples: Examples = {
  pass: { '.claude/settings.json': '{ "permissions": { "deny": ["Read(.env)"] } }\n' },
  fail: { '.claude/settings.json': '{}\n', '.claudeignore': '.env\n' },
};
