import type { JSONPath } from 'jsonc-parser';
import { RegistryError } from '../../../core/errors.ts';
import type { Outline } from '../../../generated/slides/outline.ts';
import { validate } from '../../../generated/slides/outline.validate.js';
import { checked, type Input, readInputText, writable } from '../input.ts';
import { sectionsOf } from './sections.ts';
import { type Draft, draftsOf } from './slides.ts';

const FRONTMATTER = /^---[^\S\n]*\n(?=[\w-]+:)[\s\S]*?\n---[^\S\n]*$/m;
/** Left around an outline that was pasted from a chat. */
const WRAPPER = /^(\n*)```(?:md|markdown)?\n([\s\S]*)\n```$/;
/** Pasted text often has a no-break space after a heading's mark. */
const HEADING_GAP = /^(#{1,6})\u00a0/gm;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

function blank(text: string): string {
  return text.replace(/[^\n]+/g, '');
}

/** Other tools keep their own settings here, so a key that an outline does not have is passed over. */
function fieldsOf(frontmatter: string): Record<string, string> {
  const found = frontmatter.matchAll(/^(title|subtitle|author|footer|lang|language):[^\S\n]*(\S.*)/gm);
  const entries = [...found].map(([, key, value = '']) => [
    key === 'lang' ? 'language' : key,
    value.trim().replace(/^(["'])(.*)\1$/, '$2'),
  ]);
  return Object.fromEntries(entries);
}

function lineOf([, slide, ...rest]: JSONPath, drafts: Draft[]): number {
  const draft = drafts[Number(slide)];
  const row = rest.findIndex((step) => step === 'rows' || step === 'values' || step === 'categories');
  return (row === -1 ? undefined : draft?.rows?.[Number(rest[row + 1])]?.line) ?? draft?.line ?? 1;
}

/** Reads an outline in which each heading is a slide. */
export function readMarkdownOutline(cwd: string, file: string): Input<Outline> {
  const text = writable(readInputText(cwd, file)).trimEnd().replace(WRAPPER, '$1\n$2');
  const match = FRONTMATTER.exec(text);
  const frontmatter = match && !text.slice(0, match.index).trim() ? match[0] : '';
  const { subtitle, ...fields } = fieldsOf(frontmatter);
  const lines = text.replace(frontmatter, blank).replace(COMMENT, blank).replace(HEADING_GAP, '$1 ').split('\n');
  const drafts = draftsOf(sectionsOf(lines, file), { file, language: fields.language });
  const { title, author } = fields;
  if (title && drafts[0]?.slide.type !== 'title') drafts.unshift({ line: 1, slide: { type: 'title', title } });
  const [cover] = drafts;
  if (cover?.slide.type === 'title') {
    cover.slide = { ...(subtitle && { subtitle }), ...(author && { byline: author }), ...cover.slide };
  }
  return checked(
    { ...fields, slides: drafts.map(({ slide }) => slide) },
    validate,
    (place, message, hint) => new RegistryError('bad-input', message, { file, line: lineOf(place, drafts), hint }),
  );
}
