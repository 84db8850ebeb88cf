import type { Step } from './step.ts';

const COMMENT_OR_STRING = /--.*|(?<![^\n])# .*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^'\\]+|\\'(?![\s,;)])|\\)*(?:'|$)/;
/** SQL Server needs no semicolon between statements. */
const STATEMENT_END = /;|\n(?=(?:alter|create|drop) table |create (?:\w+ ){0,2}index |go$)/gim;
/** A function's body or a value. The block of a DO is not among them, since it runs now. */
const DOLLAR_QUOTED = /(?=\$)(?<=(?:\b(?:as|is|default)|[=,(])\s{0,20})(\$\w*\$)[\s\S]*?(?:\1|$)/;
const QUOTED_NAME = /"[^"\n]{0,200}"|`[^`\n]{0,200}`/;
/** In one pass, so that an apostrophe inside any of them opens no string. */
const QUOTED = new RegExp([DOLLAR_QUOTED, QUOTED_NAME, COMMENT_OR_STRING].map(({ source }) => source).join('|'), 'gi');
const DOWN_SECTION = /^-- *(?:\+goose +down|\+migrate +down|migrate:down|!downs)\b/im;

/** In any alphabet, and with a template's placeholders. */
const NAME = '((?:[^\\s"`[(),]|\\(\\w+\\)(?=\\.)|"[^"]*"|`[^`]*`|\\[[^\\]]*\\])+)';
const LOOSE_NAME = / \. |\{\{[^{}]{0,100}\}\}/g;
/** A quoted name needs no space to part it from a keyword. */
const TIGHT_NAME = /(\w?)("[^"]{0,200}"|`[^`]{0,200}`|\[[^\]]{1,200}\])(?=(\w?))/g;
const words = (pattern: string): RegExp => new RegExp(pattern.replaceAll('NAME', NAME), 'i');
const CREATE_TABLE = words('\\bcreate (?:\\w+ )?(?:table|materialized view) (?:if not exists )?NAME');
const ALTER_TABLE = words('\\balter table (?:if exists )?(?:only )?NAME (.*)');
const CREATE_INDEX = words('\\bcreate (?:\\w+ ){0,2}index (?:\\S+ ){0,5}?on (?:only )?NAME');
const DROP = words(
  '(?:\\bdrop (?:table|schema|database|view|materialized view)|^truncate(?: table)?) (?:if exists )?NAME(,?)',
);
const OTHER = '(?:function|procedure|sequence|type|domain|extension)';
const DROP_OTHER = words(`^drop ${OTHER} (?:if exists )?NAME`);
const CREATE_OTHER = words(`^create (?:or replace )?${OTHER} (?:if not exists )?NAME`);
const EMPTIES = words('^delete from NAME$|^drop (?:type|domain) .* cascade$');
const RENAME = /^rename table |\bsp_rename\b|^alter (?:view|type|schema) .* rename /i;
const ONLINE = /\b(?:index concurrently|using index|lock ?= ?none|algorithm ?= ?(?:inplace|instant)|online ?= ?on)\b/i;
const ADDED_NAME = words('^add (?:column )?(?:if not exists )?NAME');
const HAS_VALUE = /\b(?:(?<!\bset )default|generated|identity|auto_increment|(?:big|small)?serial)\b/i;

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** The same length as `sql`, with only what runs on the way up. A function's body runs later, so it goes too. */
function runnable(sql: string): string {
  const up = sql.slice(0, DOWN_SECTION.exec(sql)?.index);
  return up.replace(QUOTED, (text) => (/^["`]/.test(text) ? text : blank(text)));
}

function tableName(name: string = ''): string {
  return name.replace(/["`[\]]|^"?public"?\./g, '').toLowerCase();
}

/** One space between words and names, and none inside a name. */
function respaced(statement: string): string {
  return statement
    .replace(LOOSE_NAME, (piece) => piece.replaceAll(' ', ''))
    .replace(
      TIGHT_NAME,
      (_, before: string, name: string, after: string) => `${before && `${before} `}${name}${after && ' '}`,
    );
}

/** The comma-separated actions of an ALTER TABLE. */
function actionsOf(text: string): string[] {
  const actions = [''];
  let depth = 0;
  for (const character of text) {
    depth += Number(character === '(') - Number(character === ')');
    if (character === ',' && depth === 0) actions.push('');
    else actions[actions.length - 1] += character;
  }
  return actions.map((action) => action.trim());
}

/** MySQL and Oracle add several columns as `ADD (a int, b int)`. */
function unbracketed(action: string): string[] {
  const columns = /^add (?:column )?\((.*)\)$/i.exec(action.replace(/^add\(/i, 'add ('))?.[1];
  return columns ? actionsOf(columns).map((column) => `add ${column}`) : [action];
}

function riskOf(action: string, statement: string): Step['kind'] | undefined {
  const has = (pattern: RegExp): boolean => pattern.test(action);
  const notNull = has(/(?<!\b(?:is|drop) )\bnot null\b/i);
  const online = ONLINE.test(statement);
  if (has(/^drop (?!(?:constraint|index|key|foreign|primary|check)\b)/i)) return 'drop';
  if (has(/^set schema /i)) return 'rename';
  if (has(/^rename (?!(?:constraint|index|key)\b)|^change (?:column )?(?!column )(\S+) (?!\1 )/i)) return 'rename';
  if (
    has(/^add (?:constraint \S+ )?(?:unique|primary key|index|key|(?:fulltext|spatial) (?:index|key)|exclude using)\b/i)
  )
    return online ? undefined : 'index';
  if (has(/^add (?:constraint|check|foreign)\b/i)) return undefined;
  if (has(/^add /i)) {
    if (notNull && (!HAS_VALUE.test(action.replace(ADDED_NAME, '')) || has(/\bdefault null\b/i))) return 'notNull';
    return has(/ (?:unique|primary key)\b/i) && !online ? 'index' : undefined;
  }
  if (has(/\bset not null\b/i)) return /\bset default\b/i.test(statement) ? 'alter' : 'notNull';
  if (has(/^(?:modify|change) /i)) return notNull && !HAS_VALUE.test(action) ? 'notNull' : 'alter';
  return has(/^alter .* type /i) || notNull ? 'alter' : undefined;
}

/** `remade` names what the migration creates, since to replace a function is often to drop it first. */
function stepsOf(statement: string, remade: Set<string>): Pick<Step, 'kind' | 'table'>[] {
  const [, altered, actions] = ALTER_TABLE.exec(statement) ?? [];
  if (actions) {
    const risks = actionsOf(actions)
      .flatMap(unbracketed)
      .flatMap((action) => riskOf(action, statement) ?? []);
    return risks.map((kind) => ({ kind, table: tableName(altered) }));
  }
  const [, created] = CREATE_TABLE.exec(statement) ?? [];
  if (created) return [{ kind: 'create', table: tableName(created) }];
  const [, indexed] = CREATE_INDEX.exec(statement) ?? [];
  if (indexed) return ONLINE.test(statement) ? [] : [{ kind: 'index', table: tableName(indexed) }];
  const [, dropped, more] = DROP.exec(statement) ?? [];
  if (dropped) return [{ kind: 'drop', table: more ? undefined : tableName(dropped) }];
  const emptied = EMPTIES.exec(statement);
  if (emptied) return [{ kind: 'drop', table: emptied[1] && tableName(emptied[1]) }];
  const [, other] = DROP_OTHER.exec(statement) ?? [];
  if (other) return remade.has(tableName(other)) ? [] : [{ kind: 'removal', table: undefined }];
  if (/^reindex (?!.*\bconcurrently\b)/i.test(statement)) return [{ kind: 'index', table: undefined }];
  if (RENAME.test(statement)) return [{ kind: 'rename', table: undefined }];
  const isDynamic = /\bexecute\b(?! (?:function|procedure|on)\b)/i.test(statement);
  return isDynamic ? [{ kind: 'dynamic', table: undefined }] : [];
}

/**
 * Reads statements by their leading words. A full parser knows one dialect and refuses the rest, and a migration that
 * cannot be parsed is a migration that is not checked.
 */
export function readSql(sql: string): Step[] {
  const found = runnable(sql)
    .replace(STATEMENT_END, ';')
    .matchAll(/[^;\s][^;]*/g);
  const statements = [...found].map(({ 0: raw, index: offset }) => ({ text: raw.replace(/\s+/g, ' ').trim(), offset }));
  const remade = new Set(statements.map(({ text }) => tableName(CREATE_OTHER.exec(text)?.[1])));
  return statements.flatMap(({ text, offset }) =>
    stepsOf(respaced(text), remade).map((step) => ({ ...step, text, offset })),
  );
}
