import matter from 'gray-matter';
import YAML from 'yaml';
import { errorMessage, RegistryError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { lineAt } from '../core/text.ts';

export interface Frontmatter {
  /** `yaml`, or what follows the opening `---`. Any other language is never evaluated, and has no data. */
  language: string;
  /** The lines of the two `---` marks. */
  startLine: number;
  endLine: number;
  /** Where the body starts in the text. */
  bodyOffset: number;
  data: Record<string, unknown>;
  keyLines: Map<string, number>;
  /** Why this is not valid YAML. `data` then holds a lenient reading. */
  error?: { line: number; message: string };
}

function parseYaml(source: string): object {
  return YAML.parse(source, { maxAliasCount: LIMITS.yamlAliases, logLevel: 'error' }) ?? {};
}

export function readFrontmatter(text: string, file: string): Frontmatter | undefined {
  const [block, language, source = ''] = /^---[ \t]*(\w*)[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text) ?? [];
  if (block === undefined) return undefined;
  if (source.length > LIMITS.frontmatterBytes) {
    throw new RegistryError('limit', 'the frontmatter is over 64 KB', {
      file,
      line: 1,
      hint: 'Move text to the body.',
    });
  }
  const keyLines = new Map<string, number>();
  for (const key of source.matchAll(/^([\w-]+):/gm)) keyLines.set(key[1] ?? '', lineAt(source, key.index) + 1);
  const frontmatter: Frontmatter = {
    language: language || 'yaml',
    startLine: 1,
    endLine: lineAt(source, source.length) + 1,
    bodyOffset: block.length,
    data: {},
    keyLines,
  };
  if (frontmatter.language !== 'yaml') return frontmatter;
  try {
    frontmatter.data = matter(`---\n${source}---\n`, { engines: { yaml: parseYaml } }).data;
  } catch (error) {
    frontmatter.error = { line: 1, message: errorMessage(error) };
  }
  return frontmatter;
}
