import { correctCase } from '../items/tools.ts';
import type { PermissionRule } from './permission-rules.ts';

// Claude Code 2.1.358 was seen to make the call that a rule with each of these mistakes was written to stop.

interface Mistake {
  /** Why the rule does not hold. */
  because: string;
  /** The rule without this mistake. It is the same rule if it does not have it. */
  correct(rule: PermissionRule): PermissionRule;
}

function inPattern(tools: RegExp, correct: (pattern: string) => string): Mistake['correct'] {
  return (rule) =>
    tools.test(rule.tool) && rule.pattern !== undefined ? { ...rule, pattern: correct(rule.pattern) } : rule;
}

function checkedTool(rule: PermissionRule): PermissionRule {
  if (rule.pattern === undefined) return rule;
  const tool = rule.tool.replace(/^(?:Write|MultiEdit|NotebookEdit)$/, 'Edit').replace(/^(?:Glob|Grep)$/, 'Read');
  return { ...rule, tool };
}

/** The colon stands after the program, as in `rm:-rf`, before an option, or before a `*` with more after it. A script's name, as in `npm run db:*`, has a real colon. */
const COLON_FOR_SPACE = /^[a-z][\w.-]+:(?!\*$)|^(?!.* run )[a-z][\w ./-]*:(?:-|\*[ |-])/;
/** A `*` that ends a path, as in `rm -rf /*:*`, is one that people really type. */
const STAR_BEFORE_PREFIX = /^(?:\*.*|.*\w\*|.*\*[ |].*\w.*):\*$/;

function withSpaces(pattern: string): string {
  return pattern
    .replace(/(?<=^[\w.-]+):|:(?=[*-])/g, ' ')
    .replace(/ ?\| ?/g, ' | ')
    .replace(/\* \*$/, '*');
}

export const FILE_TOOL = /^(?:Read|Edit)$/;

const MISTAKES: readonly Mistake[] = [
  {
    because: "a tool's name is case-sensitive",
    correct: (rule) => ({ ...rule, tool: correctCase(rule.tool) ?? rule.tool }),
  },
  { because: 'the client checks paths only against rules for Edit and Read', correct: checkedTool },
  {
    because: "the machine's root is written with two slashes",
    correct: inPattern(FILE_TOOL, (path) => path.replace(/^\/(?=(?:Users|home|root|etc|usr|System)\/)/, '//')),
  },
  {
    because: 'the client fills in no variable in a path',
    correct: inPattern(FILE_TOOL, (path) =>
      path.replace(/^\$\{?HOME\}?(?=\/)/, '~').replace(/^\$\{?CLAUDE_PROJECT_DIR\}?(?=\/)/, '.'),
    ),
  },
  {
    because: 'the client takes a colon for a space only in a closing ":*"',
    correct: inPattern(/^Bash$/, (command) => (COLON_FOR_SPACE.test(command) ? withSpaces(command) : command)),
  },
  {
    because: 'before a closing ":*" the client takes a "*" for itself, and not for a wildcard',
    correct: inPattern(/^Bash$/, (command) => (STAR_BEFORE_PREFIX.test(command) ? withSpaces(command) : command)),
  },
];

/** Why a rule does not hold, and the rules that would. There are none where its meaning is not plain. */
export interface DeadRule {
  because: string;
  meant: PermissionRule[];
}

const TOOL = /^(?:\*|mcp__.*|(?!(?:Delete|Execute|Exec|Run|Shell)$)[A-Z][\w*]*|)$/;
const REMARK = /^(?:#|\/\/|_)/;
const BRACES = /^([^{}]*)\{([^{}]*,[^{}]*)\}([^{}]*)$/;

export function whyDead(written: PermissionRule): DeadRule | undefined {
  if (REMARK.test(written.written)) return undefined;
  let [rule, because]: [PermissionRule, string | undefined] = [written, undefined];
  for (const mistake of MISTAKES) {
    const corrected = mistake.correct(rule);
    if (corrected.tool !== rule.tool || corrected.pattern !== rule.pattern) because ??= mistake.because;
    rule = corrected;
  }
  if (!TOOL.test(rule.tool)) return { because: 'it names no tool of the client', meant: [] };
  if (rule.written.includes('(') && !rule.written.endsWith(')'))
    return { because: 'it does not end in a bracket', meant: [] };
  const [, before, choices, after] = (FILE_TOOL.test(rule.tool) && BRACES.exec(rule.pattern ?? '')) || [];
  if (choices === undefined) return because === undefined ? undefined : { because, meant: [rule] };
  return {
    because: because ?? 'the client does not expand braces in a path',
    meant: choices.split(',').map((choice) => ({ ...rule, pattern: `${before}${choice}${after}` })),
  };
}
