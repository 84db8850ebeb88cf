const LINK = /(?<!\\)\[([^[\]]{0,500})\]\((?:[^()]|\([^()]{0,200}\)){0,2000}\)|<(https?:[^<>\s]{1,2000})>/g;
/** An escaped mark or a code span. Either stays as typed. */
const LITERAL = /\\([!-/:-@[-`{-~])|`([^`]{1,500})`/g;
const STRONG = /(?<![\p{L}\p{N}_])__(?=\S)([^_]{1,500})__(?![\p{L}\p{N}_])/gu;
const EMPHASIS = /(?<![\p{L}\p{N}*_])([*_])([^\s*_](?:[^*_]{0,500}[^\s*_])?)\1(?![\p{L}\p{N}*_])/gu;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };
/** Stands for a literal while the marks around it are read. No outline holds it, since XML cannot. */
const HELD = '\uffff';

/** Markdown's inline text as an outline has it: `**` for bold, and no other mark. */
export function inlineText(markdown: string): string {
  const literals: string[] = [];
  let next = 0;
  return markdown
    .replace(LINK, '$1$2')
    .replace(LITERAL, (_, escaped: string | undefined, code: string) => {
      literals.push(escaped ?? code);
      return HELD;
    })
    .replaceAll('***', '**')
    .replace(STRONG, '**$1**')
    .replace(EMPHASIS, '$2')
    .replace(/<br ?\/?>/gi, '\n')
    .replace(/&(amp|lt|gt|quot|nbsp);/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .replaceAll(HELD, () => literals[next++] ?? '')
    .trim();
}
