import { clipped } from '../../../core/shorten.ts';
import type { Item } from '../../../items/item.ts';
import { KINDS } from '../../../items/kinds/kinds.ts';
import { isManual } from '../../../items/references/read-surroundings.ts';
import type { Document } from '../../../syntax/document.ts';
import { expanded } from '../../dangers/programs.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const NUMBERED = /(?<!\\)\$\d(?![\d.,]?\d)/;
/** Code in which `$1` is its own: a script, a shell function, or a program of awk's. */
const OWN_ARGUMENTS = /^#!|^\s*(?:function \w+|\w+ ?\(\)) ?\{/m;
const FREE_TEXT = /descri|(?:message|question|task|prompt|query|text)(?![-_ ]?(?:id|slug|name|file|number)\b)|\.\.\./i;
/** As in `[row like A1]`, `<row or its name>`, `[--sync to start again]` or `[row] - picks it`, each of which is one argument. */
const EXPLANATION =
  / (?:like|(?<=[<[][\w -]{1,40})or(?! -)|such as|e\.g\.?|(?<=--[\w-]+ )(?:to|for)) [^\]>]{1,80}|(?<=[\]>]) [→–—-] (?![<[]).*/gi;
const INCLUDE = /^cat \S+\.md\b/;
const AWK = /\bawk\b[^|]{0,200}?(?<!\\)\$\d/;

/** A command in a plain fence is there for its output. One in a fence of Markdown is part of a sample prompt. */
function runSample(document: Document): Problem | undefined {
  if (!document.text.includes('!`')) return undefined;
  const commands = [...expanded(document)];
  // A page that pulls in files elsewhere too means to fill its template with one.
  const includes = commands.some(({ code, line }) => INCLUDE.test(code) && !document.isFenced(line));
  const sample = commands.find(
    ({ code, line }) =>
      /^(?:markdown|md)$/.test(document.fenceAt(line)?.language ?? '') && !(includes && INCLUDE.test(code)),
  );
  return (
    sample && {
      line: sample.line,
      issue: `The client runs this sample before the prompt is sent, and stops if it fails: ${clipped(sample.code, 80)}`,
      fix: 'Write \\! for the !, or move the sample to a file beside the prompt.',
    }
  );
}

/** Whether the prompt asks for enough words to fill in `$0`, `$1` or a later one. What is not filled in stays as it is. */
function isGiven(variable: string, { data, body }: Document): boolean {
  const place = Number(variable.slice(1));
  if (!('argument-hint' in data))
    return Array.isArray(data.arguments) ? data.arguments.length > place : body.includes('$ARGUMENTS') && place < 2;
  const hint = [data['argument-hint']]
    .flat()
    .join(' ')
    .replace(/\((?:e\.g|no |none)[^)]*\)/gi, '')
    .trim()
    .replace(/ ?\| ?/g, '|');
  return FREE_TEXT.test(hint) || hint.replace(EXPLANATION, '').split(' ').filter(Boolean).length > place;
}

function filledSample(document: Document): Problem | undefined {
  const { index } = document;
  let last: { fence: unknown; hasOwn: boolean } | undefined;
  for (const line of NUMBERED.test(document.body) ? index.linesWith(['$'], document.bodyLine) : []) {
    const [fence, text] = [document.fenceAt(line), index.slice(line)];
    const [variable] = NUMBERED.exec(text) ?? [];
    if (!variable || !fence || !/^(?:(?:ba|z)?sh|shell|)$/.test(fence.language)) continue;
    if (last?.fence !== fence)
      last = { fence, hasOwn: OWN_ARGUMENTS.test(index.slice(fence.startLine, fence.endLine)) };
    // A script in a command that takes arguments may well mean those.
    const isOwn = AWK.test(text) || (last.hasOwn && !/=\s?"?\$\d/.test(text) && !('argument-hint' in document.data));
    if (isOwn || (last.hasOwn && /\blocal /.test(text))) {
      const issue = `The client replaces ${variable} in this code with a word of the request's arguments`;
      // A line of awk is as common in a prompt that takes no arguments, where nothing is put in.
      const needsSign = isManual(document) || 'argument-hint' in document.data || AWK.test(text);
      const severity = needsSign && !isGiven(variable, document) ? 'info' : undefined;
      return { line, issue, severity, cause: severity ? undefined : 'code that the client fills in' };
    }
  }
  return undefined;
}

export const rule: Rule = {
  id: 'load/expansion',
  severity: 'low',
  category: 'structure',
  summary:
    'A sample in a skill or a command that the client would run or fill in. Info: `$1` in a line of awk, a long page or one with an `argument-hint`, where the prompt asks for too few arguments to fill it in.',
  reason: 'The client expands inline commands and numbered arguments even inside a fence.',
  fix: 'Write \\$1 for $1, or move the code to a file beside the prompt.',
  appliesTo: ({ kind }) => KINDS[kind].loading?.tool === 'Skill',
  check: ({ document }: Item) => [runSample(document), filledSample(document)].flatMap((problem) => problem ?? []),
};

export const examples: Examples = {
  pass: {
    'skills/sizes/SKILL.md':
      "---\nname: sizes\ndescription: Use when sizing.\nargument-hint: FOLDER UNIT\n---\n\n```sh\ndu | awk '{ print \\$1 }'\n```\n",
  },
  fail: {
    'skills/sizes/SKILL.md':
      "---\nname: sizes\ndescription: Use when sizing.\nargument-hint: FOLDER UNIT\n---\n\n```sh\ndu | awk '{ print $1 }'\n```\n",
  },
};
