import { isMap } from '../../core/is-map.ts';
import { rememberedFor } from '../../core/remembered.ts';
import type { PythonNode } from '../../syntax/python.ts';
import type { Change, ChangedFile } from '../change.ts';
import { isUpkeep } from '../file-roles.ts';
import { packageOn } from '../toolchains/node.ts';
import { isTooling } from '../tooling.ts';

/** What of a file's text counts. Nothing, where it cannot be read. */
type Reading = (text: string) => string | undefined;

/** The value in a line such as `__version__ = "1.2.0"`, which each release edits. */
const OWN_VERSION =
  /(?<=^[ \t]{0,8}(?:(?:export )?(?:const|let|var) |\w{1,40}\.)?_{0,2}version(?:_info)?_{0,2}(?:: \w{1,10})? ?[=:] )(?:["']\d[\w.+-]*|(?:Version\w{0,4})?\(\d+(?:, ?(?:\d+|["']\w*["'])){0,6})/gim;
const SPHINX_RELEASE = /^release = ["']\d[\w.+-]*["']/m;
/** The version as a Python package gives it, which a change of packaging may move into the code or out of it. */
const PYTHON_VERSION = /^(?:(?:__version__|VERSION) = ){1,2}["']\d[\w.+-]*["']$/gm;
/** What a Python package says about itself, such as `__license__`. */
const CREDITS =
  /^__(?:authors?|author_email|copyright|credits|date|description|email|licen[cs]e|maintainer|url)__ = (?:\[[^[\]]*\]|\([^()]*\)|["'][^\n]*["'])$/gm;
/** A docstring that is kept in a constant, such as `OPTIONS_DOC`, so that several functions can share it. */
const SHARED_DOCSTRING =
  /(?<=^[ \t]{0,8}\w{0,40}(?:(?:OPTIONS|PARAMS|ARGS|SHARED|COMMON)_DOCS?|_DOCSTRING) = )r?"""[\s\S]*?"""/gim;
/** A statement that is there for a type checker alone. */
const FOR_TYPES =
  /^(?:(?:from|import) (?:typing|typing_extensions|collections\.abc|__future__)\b|if (?:\w+\.)?TYPE_CHECKING:(?![\s\S]*\nelse:)|@(?:\w+\.)?overload\b|\w+ = (?:\w+\.)?(?:TypeVar|ParamSpec)\()/;
/** The fields and the nodes of a TypeScript file's syntax tree that the compiler erases. */
const TYPE_FIELDS =
  /^(?:typeAnnotation|returnType|(?:superT|t)ype(?:Parameters|Arguments)|implements|accessibility|readonly|override|sourceType)$/;
const TYPE_NODES = /^TS(?:(?:Interface|TypeAlias)Declaration|Declare(?:Function|Method)|IndexSignature)$/;
const CASTS = /^TS(?:As|Satisfies|NonNull)Expression$/;
const PUNCTUATION = /^[(),]$/;

/** `reads` says that annotations are read at run time here, as those of a model's fields or a route's parameters are. */
function withoutTypes({ type, text, children }: PythonNode, reads: boolean): string {
  const isDocstring = type === 'ExpressionStatement' && children.every((child) => child.type === 'String');
  const isForTypes = type === 'TypeDef' ? !reads : type.endsWith('Statement') && FOR_TYPES.test(text);
  if (isDocstring || isForTypes || PUNCTUATION.test(type)) return '';
  if (type.endsWith('String')) return text.replace(/^u?([a-z]*)"([^"']*)"$/, "$1'$2'");
  if (children.length === 0) return text;
  const isCast = type === 'CallExpression' && /^(?:\w+\.)?cast$/.test(children[0]?.text ?? '');
  const value = isCast && children[1]?.children.findLast((child) => !PUNCTUATION.test(child.type));
  if (value) return withoutTypes(value, reads);
  const parts = children.map((child) => {
    if (child.type === ',' && type === 'Subscript') return ',';
    if (type === 'DecoratedStatement') return withoutTypes(child, /^@[\w.]+\(|^@dataclass/.test(text));
    if (type === 'FunctionDefinition') return withoutTypes(child, reads && child.type === 'ParamList');
    return withoutTypes(child, type === 'ClassDefinition' || (reads && child.type !== 'FunctionDefinition'));
  });
  return type === 'ParenthesizedExpression' ? parts.join('') : `${type}(${parts.filter(Boolean).join(' ')})`;
}

async function codeReading(file: string): Promise<Reading | undefined> {
  if (file.endsWith('.py')) return (await import('../../syntax/python.ts')).pythonCode;
  if (/\.[cm]?[jt]sx?$/.test(file)) return (await import('../../syntax/javascript.ts')).javaScriptCode.bind(null, file);
  return undefined;
}

async function untypedReading(file: string): Promise<Reading | undefined> {
  if (file.endsWith('.pyi')) return () => '';
  if (!file.endsWith('.py')) return codeReading(file);
  const { parsePython } = await import('../../syntax/python.ts');
  return (text) => {
    const { root, damaged } = parsePython(text);
    return damaged ? undefined : withoutTypes(root, false);
  };
}

function isErased(node: Record<string, unknown> | null): boolean {
  return (
    TYPE_NODES.test(`${node?.type}`) || [node?.importKind, node?.exportKind].includes('type') || node?.declare === true
  );
}

function eraseTypes(key: string, value: unknown): unknown {
  if (TYPE_FIELDS.test(key)) return undefined;
  if (Array.isArray(value)) return value.filter((node) => !isErased(node));
  if (!isMap(value)) return value;
  if (CASTS.test(`${value.type}`)) return value.expression;
  return value.type === 'Identifier' ? value.name : value;
}

async function compiledReading(file: string): Promise<Reading | undefined> {
  if (/\.d\.[cm]?ts$/.test(file)) return () => '';
  const read = await untypedReading(file);
  if (!/\.[cm]?tsx?$/.test(file)) return read;
  return (text) => {
    const tree = read?.(text);
    // A decorator may be given the types at run time.
    return tree && !tree.includes('"Decorator"') ? JSON.stringify(JSON.parse(tree, eraseTypes)) : tree;
  };
}

function withoutReleaseFacts(file: string, text: string = ''): string {
  const rest = file === 'conf.py' ? text.replace(SPHINX_RELEASE, '') : text;
  return rest
    .replace(PYTHON_VERSION, '')
    .replace(OWN_VERSION, (value) => value.replace(/\d.*/, '0'))
    .replace(CREDITS, '')
    .replace(SHARED_DOCSTRING, '0');
}

function isAside({ role, path, base }: ChangedFile, change: Change): boolean {
  return role === 'test' || [path, base?.path ?? path].every((file) => isUpkeep(file) || isTooling(file, change));
}

const releasesABuild = rememberedFor((change: Change): boolean => {
  const before = packageOn('base', change);
  return before.scripts?.build !== undefined && before.version !== packageOn('change', change).version;
});

/** A release of a package that commits its build has the last changes built into `dist`. */
function isRebuilt({ path }: ChangedFile, change: Change): boolean {
  return path.startsWith('dist/') && releasesABuild(change);
}

/** Whether each changed file that ships reads the same on both sides. */
async function keepsAll(change: Change, readingOf: typeof codeReading): Promise<boolean> {
  for (const file of change.files.filter((each) => !isAside(each, change) && !isRebuilt(each, change))) {
    const read = file.base?.path === file.change?.path ? await readingOf(file.path) : undefined;
    const [before, after] = (['base', 'change'] as const).map((side) =>
      read?.(withoutReleaseFacts(file.path, change.read(side, file.path))),
    );
    if (before === undefined || before !== after) return false;
  }
  return change.files.length > 0;
}

/** Whether the code that ships differs only in its comments, docstrings, layout, credits and version number. */
export const keepsItsCode = rememberedFor((change: Change): Promise<boolean> => keepsAll(change, codeReading));

/** Whether it differs only in those and in Python's type hints, which no test can show to be wrong. */
export const keepsAllButHints = rememberedFor((change: Change): Promise<boolean> => keepsAll(change, untypedReading));

/** Whether it differs only in those and in TypeScript's types, which a test of types can show to be wrong. */
export const keepsAllButTypes = rememberedFor((change: Change): Promise<boolean> => keepsAll(change, compiledReading));
