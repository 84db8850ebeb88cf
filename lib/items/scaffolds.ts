import { jsonText } from '../core/json.ts';
import { capitalised } from '../core/text.ts';
import { writeFrontmatter } from '../syntax/frontmatter/write-frontmatter.ts';
import { REGISTRY_FOLDERS, type RegistryKind, tableMarkers } from './catalog-table.ts';
import { KINDS } from './kinds/kinds.ts';

export interface ScaffoldFields {
  name: string;
  description?: string | undefined;
  author?: string | undefined;
}

/** `refs/template` warns until each is gone. There is no colon, which a strict description may not have. */
function todo(task: string): string {
  return `TODO(registry) ${task}`;
}

function useWhen(name: string): string {
  return `Use when ${todo(`${name} is called for.`)}`;
}

function titleOf(name: string): string {
  return capitalised(name.replace(/[-_]+/g, ' '));
}

/** What the strict rules ask of an agent whose name ends in `-review`. */
const REVIEW_SECTIONS = `## Output

\`\`\`json
{ "status": "pass|warn|fail|skip", "issues": [{ "severity": "error|warning|suggestion", "file": "", "line": 0, "message": "" }], "summary": "" }
\`\`\`

Severity: error=must be fixed before merging, warning=should be fixed, suggestion=optional

## Skip

Return \`{ "status": "skip", "issues": [], "summary": "Nothing in scope" }\` when:

- ${todo('say which file types it covers, and when there is nothing to review.')}

## Detect

- ${todo('list what it flags.')}

## Ignore

- ${todo('list what it leaves to other reviewers.')}
`;

const AGENT_SECTIONS = `## Steps

1. ${todo('say what it does first.')}

## Output

${todo('say what it returns.')}
`;

function agentBody(name: string): string {
  return `# ${titleOf(name)}

You are ${todo('say who this agent is and what it is for.')}

Context needs: full-file

${name.endsWith('-review') ? REVIEW_SECTIONS : AGENT_SECTIONS}`;
}

function skillBody(name: string): string {
  return `# ${titleOf(name)}

Role: worker

## Constraints

- Return the result as JSON, and change no file.
- Be concise.

## Arguments

\`$ARGUMENTS\`: ${todo('say what may be passed.')}

## Steps

1. ${todo('say what to do first.')}

## Output

${todo('show the JSON that it returns.')}
`;
}

interface Scaffold {
  path: string;
  fields: Record<string, unknown>;
  /** A file of JSON has none. */
  body?: string;
}

const SCAFFOLDS: Record<RegistryKind, (name: string, author: string) => Scaffold> = {
  agent: (name, author) => ({
    path: `agents/${name}/agent.md`,
    fields: { description: useWhen(name), author, effort: 'medium', tools: ['Read', 'Grep', 'Glob'] },
    body: agentBody(name),
  }),
  skill: (name) => ({ path: `skills/${name}/SKILL.md`, fields: { description: useWhen(name) }, body: skillBody(name) }),
  behavior: (name) => ({
    path: `behaviors/${name}.md`,
    fields: { description: todo('state the rule in a line.') },
    body: `${todo('write the rule as the agents that list it will read it.')}\n`,
  }),
  criterion: (name) => ({
    path: `criteria/${name}.md`,
    fields: {
      description: todo('say what it checks.'),
      gate: true,
      metric: todo('name what is measured'),
      pass_when: todo('give the condition on the metric'),
    },
    body: `- **Passes** when ${todo('say what passes.')}\n- **Fails** when ${todo('say what fails.')}\n`,
  }),
  profile: (name) => ({
    path: `profiles/${name}.md`,
    fields: {
      description: todo('say what kind of repository this is.'),
      'detect-files': [todo('name a file in its root')],
      'detect-priority': 0,
      'criteria-feature': [],
      'criteria-bugfix': [],
      'criteria-refactor': [],
    },
    body: `${todo('list the criteria of each task type above, and say here why.')}\n`,
  }),
  mcp: (name) => ({
    path: `mcp/${name}.json`,
    fields: {
      description: todo('say what it gives the model.'),
      command: 'npx',
      args: ['-y', todo('name its package, at an exact version')],
      env: {},
    },
  }),
};

/** The entry file of a new item, with its path in the registry. It is valid as it stands. */
export function scaffoldItem(
  kind: RegistryKind,
  { name, description, author }: ScaffoldFields,
): { path: string; text: string } {
  const { path, fields, body } = SCAFFOLDS[kind](name, author || todo('your name'));
  const { description: placeholder, ...rest } = fields;
  const all = { description: description || placeholder, version: '0.1.0', ...rest };
  return { path, text: body === undefined ? jsonText(all) : `${writeFrontmatter({ name, ...all })}\n${body}` };
}

/** The front page of a new registry, with an empty table for each kind. */
export function scaffoldPage(name: string): string {
  const tables = Object.entries(REGISTRY_FOLDERS).map(
    ([folder, kind]) => `## ${KINDS[kind].heading}\n\n${tableMarkers(folder)}\n`,
  );
  return `# ${name}

Agents and skills for coding agents. Install one with \`registry install NAME --from SOURCE\`, where the source is this
folder or its git URL. \`registry new\` adds an item, and \`registry catalog\` rewrites the tables below.

${tables.join('\n')}`;
}
