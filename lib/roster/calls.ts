import { Document } from '../items/document.ts';
import type { InstallableKind, Item } from '../items/item.ts';

/** A place where a prompt seems to call something. It is a call only if something has that name. */
export interface Mention {
  kinds: readonly InstallableKind[];
  name: string;
  line: number;
  /** One of the item's `files`. The entry file unless given. */
  file?: string;
}

interface Phrase {
  pattern: RegExp;
  kinds: readonly InstallableKind[];
  /** It means a call even inside a fence, where `/name` is more often a path. */
  inCode?: true;
}

const NAME = String.raw`([\w-]{1,64}(?::[\w-]{1,64})?)`;
const NAME_ENDS = String.raw`(?![\w/-]|[.:]\w)`;
const CALLABLE = ['skill', 'command'] as const;

const phrase = (source: string): RegExp => new RegExp(source, 'gi');

const PHRASES: Phrase[] = [
  { pattern: phrase(String.raw`^[ \t]*/${NAME}${NAME_ENDS}`), kinds: CALLABLE, inCode: true },
  { pattern: phrase(String.raw`(?<=[\s\x60"'*]|[^\]]\()(?<!(?:GET|POST|PUT) )/${NAME}${NAME_ENDS}`), kinds: CALLABLE },
  { pattern: phrase(String.raw`\bSkill\((?:skill[:=] ?)?["']?${NAME}`), kinds: CALLABLE, inCode: true },
  {
    pattern: phrase(String.raw`\b(?:the|use|invoke|run|load|call) [\x60*"]{0,3}${NAME}[\x60*"]{0,3} skill\b`),
    kinds: ['skill'],
  },
  { pattern: phrase(String.raw`\bskill(?: tool)?:?\*{0,2}(?: with| to run)? [\x60"]${NAME}[\x60"]`), kinds: ['skill'] },
  { pattern: phrase(String.raw`(?<![\w-])${NAME}/SKILL\.md\b`), kinds: ['skill'] },
  { pattern: phrase(String.raw`\bsubagent_type"?[:=] ?["'\x60]?${NAME}`), kinds: ['agent'], inCode: true },
];

function* mentionsInDocument(document: Document, file?: string): Generator<Mention> {
  for (let line = document.bodyLine; line <= document.lines.length; line++) {
    const text = document.lines[line - 1] ?? '';
    if (!/\/|skill|subagent_type/i.test(text)) continue;
    for (const { pattern, kinds, inCode } of PHRASES) {
      if (!inCode && document.isFenced(line)) continue;
      for (const [, name = ''] of text.matchAll(pattern)) yield { kinds, name, line, file };
    }
  }
}

/** The skills, commands and agents that an item's prompts name in a way that asks the model to call them. */
export function* mentionsIn(item: Item): Generator<Mention> {
  if (!item.commandSkill) yield* mentionsInDocument(item.document);
  for (const { path, read } of item.commandSkill ? item.files : []) {
    if (/^commands\/.*\.md$/.test(path)) yield* mentionsInDocument(new Document(read().toString(), path), path);
  }
}
