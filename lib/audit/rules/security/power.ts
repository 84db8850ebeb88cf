import { type Item, isInstallable } from '../../../items/item.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

function keysOf(value: unknown): string[] {
  return value !== null && typeof value === 'object' ? Object.keys(value) : [];
}

/** A bare name in `mcpServers` only points at a server that the person has set up already. */
function definedServers(value: unknown): string[] {
  return [value].flat().flatMap(keysOf);
}

export const rule: Rule = {
  id: 'security/power',
  severity: 'medium',
  category: 'security',
  summary: '`bypassPermissions`; hooks or MCP servers that an item carries; a skill that is also a plugin.',
  reason: 'Each of these acts on the machine without the prompt for permission that a tool call gets.',
  fix: 'Remove it if the item can do without. Otherwise read what it runs, and waive this rule for the item.',
  reads: 'landed',
  appliesTo: isInstallable,
  *check({ kind, document, files }: Item): Iterable<Problem> {
    const { permissionMode, hooks, mcpServers } = document.data;
    if (permissionMode === 'bypassPermissions') {
      const issue = 'Runs with bypassPermissions, so no tool call is put to the person';
      yield { line: document.lineOf('permissionMode'), issue };
    }
    const events = keysOf(hooks);
    if (events.length > 0) {
      const when = Array.isArray(hooks) ? '' : ` on ${events.join(', ')}`;
      yield { line: document.lineOf('hooks'), issue: `Carries hooks that run${when}` };
    }
    const servers = definedServers(mcpServers);
    if (servers.length > 0) {
      yield { line: document.lineOf('mcpServers'), issue: `Brings its own MCP servers: ${servers.join(', ')}` };
    }
    const manifest = kind === 'skill' && files.find(({ path }) => path === '.claude-plugin/plugin.json');
    if (manifest)
      yield { file: manifest.path, issue: 'This skill also loads as a plugin, so its hooks and MCP servers run' };
  },
};

export const examples: Examples = {
  pass: {
    'agents/fixer.md':
      '---\nname: fixer\ndescription: Use when a build fails.\ntools: Read, Edit\npermissionMode: acceptEdits\n---\n\nFix it.\n',
  },
  fail: {
    'agents/fixer.md':
      '---\nname: fixer\ndescription: Use when a build fails.\ntools: Read, Edit\npermissionMode: bypassPermissions\n---\n\nFix it.\n',
  },
};
