export function anyOf(words: string, start: string = '\\b'): RegExp {
  return new RegExp(`${start}(?:${words.trim().split(/,\s+/).join('|')})\\b`, 'i');
}

/** The start of a subject, or of what follows its scope or its issue's number. */
export const FIRST = '(?:^(?:#\\d+ )?|: |\\] )';
/** Such a subject is about what the code does, and not about how it is written. */
export const ABOUT_BEHAVIOUR =
  anyOf(`when, if(?!\\W(?:else|statement)), unless, (?<!switch\\W)case, empty, default, missing, invalid, not, don't, never, always,
  raises?, throws?, crash\\w*, bugs?, ^revoke, ^undo`);

const HINTS = 'typing, type[ -](?:hint|annotation|check)\\w*';
export const ABOUT_HINTS = anyOf(HINTS);
/** A scope such as "linter:" is left out, because in a linter's own repository it names the part that is changed. */
export const ABOUT_FORM =
  anyOf(`ruff, flake8, pylint, pyupgrade, isort, mypy, pyright, pre-commit, eslint, prettier, (?:de)?lint(?:ing|ers?(?!: ))?,
  ${HINTS}, (?<!by (?:the |a )?)static checkers?, code (?:style|quality), dead code, (?:stop|remove|drop) work\\w* ?-?around`);
export const ABOUT_SPEED =
  anyOf(`perf, performance, performant, faster, speed ?ups?, (?:micro-?)?optimi[sz]\\w+, allocations?,
  (?:bundle|code|file) size, (?:import|execution) times?, fast[ -]paths?, overhead, quadratic, inlining,
  lazily, lazy (?:import|load)\\w*, on[ -]demand imports?, defer \\S+ imports?`);
export const ABOUT_LOOKS =
  anyOf(`(?:code|source|nicer|better|fix|^) ?formatting, ^black, outdent\\w*, cleaner, clearer, ^dry,
  unreachable (?:code|check|branch), magic numbers?(?= .*\\bconstants?\\b), ^polish, ^document`);
/** It tells of what went wrong, or of a stopgap for it. */
export const TELLS_OF_TROUBLE =
  anyOf(`(?:was|were|did|does)n't, not supported, can be \\w+, breaks, fails?, failing, work-?around,
  temporar\\w+ disabl\\w+, (?:in)?compatible with, \\w+ compatible, compat\\w* with, more robust`);
/** It says the same in a newer form of the language. */
export const USES_A_CONSTRUCT = anyOf(
  `match\\W+case, (?:match|switch|(?:\\w+ )?if)\\Wstatements?, ternar(?:y|ies), pattern matching, arrow functions?, async\\W+await, template (?:literal|string)s?,
  destructuring, (?:\\w+ )?comprehensions?, walrus, dataclass(?:es)?, pathlib, for\\W+of`,
  '\\b(?:use|using|prefer|(?:switch|convert|move)\\b.* to) (?:an? |the )?',
);
export const NAMES_A_FAULT = anyOf(
  'crash\\w*, leaks?, overflow, infinite, race, redos, hangs?, vulnerab\\w+, regression',
);
export const TELLS_OF_A_BUG = anyOf(
  'fix(?:e[sd])?, bugs?, regression, crash(?:e[sd])?, incorrect(?:ly)?, wrong(?:ly)?, broken',
);
/** A subject that goes on to say why is seldom about form or speed alone. */
export const GIVES_A_CAUSE = anyOf(
  'that, which, so, because, since, no longer, breaking, (?:to|and) (?:fix|avoid|prevent), (?:fix|close)\\w* #\\d+, time ?outs?, \\w*secur\\w+, dos',
);
/** The start of a subject's second part, as in "Tidy the parser and fix its offsets". */
export const ALSO_FIXES =
  /(?:\band|[,;&]) fix(?:e[sd]|ing)?\b(?! (?:an? |the |some )?(?:ci|docs|build|typos?|comments?|readme|style|formatting)(?:$|[.,]| \())/i;
export const NAMES_WHAT_BROKE = /\b(?:compat\w*|bugs?|crash\w*|regression|handling|wrong|incorrect)\b|#\d/i;
export const ADVISORY = /\bCVE-\d{4}-\d|\bGHSA-\w{4}-/;
export const NAMES_OTHER_TASK =
  /^\W*(?:add|bump|build|chore|clean|docs?|refactor|release|simplify|test|up(?:date|grade))/i;
export const ADDS = anyOf('add\\w*, support\\w*, implement\\w*, allow\\w*, and');

export function mayTellOfAFault(subject: string): boolean {
  return [ABOUT_BEHAVIOUR, NAMES_A_FAULT, TELLS_OF_TROUBLE, GIVES_A_CAUSE].some((words) => words.test(subject));
}

export function tellsOfABug(text: string): boolean {
  return TELLS_OF_A_BUG.test(text) && !ABOUT_FORM.test(text);
}
