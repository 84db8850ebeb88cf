import type { Document } from '../../../items/document.ts';
import type { Heading } from '../../../items/markdown.ts';
import { placeholder, rewriteLines } from '../../house/edit.ts';
import { linesUnder, proseLinesWith, sectionOf, titleLine } from '../../house/prose.ts';
import { forEachPrompt } from '../../house/skills.ts';
import type { Examples, FixOutcome, Problem, Rule } from '../../rule.ts';

const STEPS_TITLE = /\b(?:(?<!next )steps|procedure|process|workflow|instructions)\b/i;
const NUMBERED = /(?:^|\n)(?:#{2,6} +|[ \t]{0,3})[*_]{0,2}(?:\d{1,3}[a-z]?[.):] |(?:step|phase|stage) \d)/gi;

/** Sections that frame a procedure. A numbered list in one is a list of rules or facts. */
const FRAME_TITLE =
  /^(?:\w+ )?(?:constraints|guardrails|rules|guidelines|principles|overview|purpose|role|arguments|inputs?|prerequisites|notes?|examples?|references?|integration|practices|pitfalls|resources|next steps)$|^(?:output|when to|anti-patterns|related)\b/i;

/** Sections of reference matter. One may hold a procedure, but it is not itself a step. */
const TOPIC_TITLE = /\b(?:concepts|patterns|troubleshooting|reference|usage|why)\b/i;

function isStep({ title }: Heading): boolean {
  return !FRAME_TITLE.test(title) && !TOPIC_TITLE.test(title);
}

function hasSteps(prompt: Document): boolean {
  const numbered = proseLinesWith(prompt, NUMBERED);
  if (numbered.length === 0) return false;
  const steps = linesUnder(prompt, STEPS_TITLE);
  if (numbered.some((line) => steps[line])) return true;
  const framing = linesUnder(prompt, FRAME_TITLE);
  return numbered.filter((line) => !framing[line]).length > 1;
}

/** Numbers the subsections of a section or, if it has none, its bullets. */
function numberWithin(prompt: Document, section: Heading): FixOutcome {
  const isInside = (line: number): boolean => line > section.line && line <= section.endLine && !prompt.isFenced(line);
  const hasSubsections = prompt.headings.some(({ line, level }) => level === section.level + 1 && isInside(line));
  const mark = hasSubsections ? new RegExp(`^( {0,3}#{${section.level + 1}} +)`) : /^()[-*+] /;
  let count = 0;
  const text = rewriteLines(prompt, (old, line) =>
    isInside(line) ? old.replace(mark, (_, kept) => `${kept}${++count}. `) : old,
  );
  return count > 0
    ? { text, done: 'numbered the steps' }
    : { skipped: `"${section.title}" has no subsections or bullets to number` };
}

/** Moves the first run of sections that could be steps under a new `## Steps`. */
function gatherSections(prompt: Document): FixOutcome {
  const sections = prompt.headings.filter(({ level }) => level === 2);
  const start = sections.findIndex(isStep);
  const [first] = start === -1 ? [] : sections.slice(start);
  if (!first) return { skipped: 'it has no sections that could be its steps' };
  const end = sections.slice(start).find((section) => !isStep(section))?.line ?? Infinity;
  const moved = new Map(
    prompt.headings.filter(({ line }) => line >= first.line && line < end).map(({ line, level }) => [line, level]),
  );
  const opening = `## Steps\n\n${placeholder('check that these sections are steps, and in order.')}\n\n`;
  let count = 0;
  const text = rewriteLines(prompt, (old, line) => {
    const level = moved.get(line) ?? 0;
    if (level !== 2) return level > 2 && level < 6 ? old.replace('#', '##') : old;
    return (line === first.line ? opening : '') + old.replace(/##[ \t]+/, `### ${++count}. `);
  });
  return { text, done: 'numbered its sections under `## Steps`, which needs checking' };
}

export const rule: Rule = {
  id: 'skill/steps',
  severity: 'high',
  category: 'structure',
  summary: 'A skill has numbered steps.',
  reason: 'The model keeps to a numbered order, and can say where it stopped.',
  fix: 'Put the procedure under `## Steps`, numbered.',
  ...forEachPrompt({
    check(prompt: Document): Problem | undefined {
      if (hasSteps(prompt)) return undefined;
      return { issue: 'It has no numbered steps', line: sectionOf(prompt, STEPS_TITLE)?.line ?? titleLine(prompt) };
    },
    autofix(prompt: Document): FixOutcome {
      const section = sectionOf(prompt, STEPS_TITLE);
      return section ? numberWithin(prompt, section) : gatherSections(prompt);
    },
  }),
};

export const examples: Examples = {
  pass: {
    'skills/tidy/SKILL.md':
      '---\nname: tidy\ndescription: Use when tidying.\n---\n## Steps\n\n1. Sort the imports.\n2. Run the tests.\n',
  },
  fail: {
    'skills/tidy/SKILL.md':
      '---\nname: tidy\ndescription: Use when tidying.\n---\n## Steps\n\n### Sort the imports\n\n### Run the tests\n',
  },
};
