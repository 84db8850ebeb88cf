import path from 'node:path';
import { type PythonNode, parsePython } from '../../syntax/python.ts';
import { Modules } from './modules.ts';
import type { Names, Parameter, PublicName } from './names.ts';

const NESTING = new Set(['IfStatement', 'TryStatement', 'WithStatement', 'Body']);
/** These make a value for the module's own use, although its name has no underscore. */
const PLUMBING = /\b(TypeVar|ParamSpec|getLogger|compile)\(/;

function childOf({ children }: PythonNode, type: string): PythonNode | undefined {
  return children.find((child) => child.type === type);
}

/** The statements of a body, with those under `if`, `try` and `with`. */
function statementsOf({ children }: PythonNode): PythonNode[] {
  return children.flatMap((child) => {
    if (/^if __name__\b/.test(child.text)) return [];
    return NESTING.has(child.type) ? statementsOf(child) : child;
  });
}

function parametersOf(list: PythonNode | undefined): Parameter[] {
  const groups: PythonNode[][] = [[]];
  for (const child of list?.children.slice(1, -1) ?? []) {
    if (child.type === ',') groups.push([]);
    else groups.at(-1)?.push(child);
  }
  // The `/` that ends the positional parameters has no node, and so leaves an empty group.
  const slash = /,\s*\/\s*[,)]/.test(list?.text ?? '') ? groups.findIndex((group) => group.length === 0) : -1;
  const star = groups.findIndex(([first]) => first?.type === '*');
  return groups.flatMap((group, at): Parameter[] => {
    const name = group.find(({ type }) => type === 'VariableName')?.text;
    if (name === undefined) return [];
    const mark = group[0]?.type;
    if (mark === '*' || mark === '**')
      return [{ name, optional: true, rest: true, by: mark === '*' ? 'position' : 'name' }];
    const isNamed = star !== -1 && at > star;
    // A leading underscore keeps a parameter's name from callers, and a caller has no other way to give this one.
    if (isNamed && name.startsWith('_')) return [];
    const by = isNamed ? 'name' : at < slash || /^(self|cls|_\w*)$/.test(name) ? 'position' : 'either';
    return [{ name, optional: group.some(({ type }) => type === 'AssignOp'), by }];
  });
}

function definedBy(node: PythonNode): [string, PublicName][] {
  const name = childOf(node, 'VariableName')?.text ?? '';
  if (node.type === 'FunctionDefinition')
    return [[name, { parameters: parametersOf(childOf(node, 'ParamList')), use: 'call' }]];
  if (node.type === 'DecoratedStatement') {
    const defined = node.children.flatMap(definedBy);
    const decorator = /^@([\w.]*(?:property|setter|deleter))\b/.exec(node.text)?.[1];
    if (!decorator) return defined;
    // Other kinds, such as `cached_property`, may take an assignment with no setter.
    const use = decorator === 'property' ? 'read' : decorator.endsWith('.setter') ? 'assign' : undefined;
    return decorator.endsWith('.deleter') ? [] : defined.map(([each]) => [each, { use }]);
  }
  if (node.type === 'ClassDefinition') {
    const defined = statementsOf(childOf(node, 'Body') ?? node).flatMap(definedBy);
    const members: Names = new Map(defined.filter(([member]) => !/^_(?!_\w+__$)|^__slots__$/.test(member)));
    const inherits = /\((?!\s*(object)?\s*\))/.test(childOf(node, 'ArgList')?.text ?? '');
    return [[name, { members, open: inherits || node.text.includes('def __getattr__') }]];
  }
  if (node.type !== 'AssignStatement' && node.type !== 'TypeDefinition') return [];
  const end = node.children.findLastIndex(({ type }) => type === 'AssignOp');
  const targets = node.children.slice(0, end === -1 ? 2 : end).filter(({ type }) => type === 'VariableName');
  const standing = PLUMBING.test(node.text) ? 'internal' : 'implied';
  return targets.map(({ text }) => [text, { standing, open: true }]);
}

/** The names in `__all__`. Nothing if there is none, or if it is computed. */
function listedNames(statements: PythonNode[]): string[] | undefined {
  const edits = statements.filter(({ text }) => /^__all__\b/.test(text));
  const isLiteral = ({ text }: PythonNode): boolean =>
    /^__all__(:[^=]+|\.extend|\.append)?[\s+=[\](),]*$/.test(text.replace(/(["'])\w+\1|#.*/g, ''));
  if (edits.length === 0 || !edits.every(isLiteral)) return undefined;
  return edits.flatMap(({ text }) => text.replace(/#.*/g, '').match(/(?<=["'])\w+(?=["'])/g) ?? []);
}

export class PythonModules extends Modules {
  /** The file of a module, as the file `from` names it. */
  find(module: string, from: string): string | undefined {
    const dots = /^\.*/.exec(module)?.[0].length ?? 0;
    const name = module.slice(dots).replaceAll('.', '/');
    const [top] = name.split('/');
    const above = `/${from}`.indexOf(`/${top}/`);
    const roots =
      dots > 0 ? [path.posix.join(from, '../'.repeat(dots))] : [from.slice(0, Math.max(0, above)), 'src', '.'];
    const stems = roots.map((root) => path.posix.join(root, name));
    return stems
      .flatMap((stem) => [path.posix.join(stem, '__init__.py'), `${stem}.py`])
      .find((file) => this.files.has(file));
  }

  protected parse(file: string, text: string): PublicName {
    const { root, damaged } = parsePython(text);
    const statements = statementsOf(root);
    const defined = this.#namesIn(statements, file);
    const all: Names = new Map([...defined.members, ...this.#servedBy(statements, defined.members, file)]);
    const open = damaged || defined.open || all.has('__getattr__');
    const listed = listedNames(statements);
    const members: Names = new Map();
    for (const [name, value] of all) {
      members.set(name, listed || name.startsWith('_') ? { ...value, standing: 'internal' } : value);
    }
    for (const name of listed ?? []) {
      const isThere = all.has(name) || open || this.find(`.${name}`, file);
      if (isThere) members.set(name, { ...all.get(name), standing: undefined });
    }
    return { members, open };
  }

  #namesIn(statements: PythonNode[], file: string): { members: Names; open: boolean } {
    const parts = statements.map(
      (statement): PublicName =>
        statement.type === 'ImportStatement'
          ? this.#importedBy(statement, file)
          : { members: new Map(definedBy(statement)) },
    );
    return {
      members: new Map(parts.flatMap(({ members }) => [...(members ?? [])])),
      open: parts.some(({ open }) => open),
    };
  }

  /** A module's `__getattr__` keeps a deprecated or lazy name working, with a branch that returns its value. */
  #servedBy(statements: PythonNode[], defined: Names, file: string): [string, PublicName][] {
    const getter = statements.find(({ text }) => text.startsWith('def __getattr__('));
    const branches = (getter && childOf(getter, 'Body')?.children) ?? [];
    return branches.flatMap((branch): [string, PublicName][] => {
      const name = /^if \w+ == ["'](\w+)["']:/.exec(branch.text)?.[1];
      const body = statementsOf(childOf(branch, 'Body') ?? branch);
      const returned =
        /^return (\w+)$/.exec(body.findLast(({ type }) => type === 'ReturnStatement')?.text ?? '')?.[1] ?? '';
      const value = this.#namesIn(body, file).members.get(returned) ?? defined.get(returned);
      return name && value ? [[name, { ...value, standing: 'implied' }]] : [];
    });
  }

  /** An import is an export where a package's `__init__.py` takes it from the package, or where it says `x as x`. */
  #importedBy({ children }: PythonNode, file: string): PublicName {
    const at = children.findIndex(({ type }) => type === 'import');
    const words = (nodes: PythonNode[]): string[] => nodes.flatMap(({ text }) => (/[()]/.test(text) ? [] : text));
    const module = words(children.slice(1, at)).join('');
    const source = at > 0 ? this.find(module, file) : undefined;
    const offered = this.exportsOf(source);
    const isExport = source !== undefined && file.endsWith('__init__.py');
    const members: Names = new Map();
    for (const clause of words(children.slice(at + 1))
      .join(' ')
      .split(',')) {
      const [name = '', alias] = clause.trim().split(' as ');
      if (name === '*') {
        const starred = [...(offered.members ?? [])].filter(([, { standing }]) => standing !== 'internal');
        const taken = starred.map(([each, value]) => [each, isExport ? value : { ...value, standing: 'internal' }]);
        return { members: new Map(taken as [string, PublicName][]), open: offered.open === true };
      }
      const value = offered.members?.get(name);
      const isThere = value || offered.open || this.find(`${module.replace(/\w$/, '$&.')}${name}`, file);
      const standing = isExport || alias === name ? undefined : 'internal';
      if (name && isThere) members.set(alias ?? name, { ...value, standing });
    }
    return { members };
  }
}
