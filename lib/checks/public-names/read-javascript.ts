import path from 'node:path';
import type { Declaration, ExportNamedDeclaration, Node, Statement } from '@babel/types';
import { parseJavaScript } from '../../syntax/javascript.ts';
import { describe, nameOf, overloadsOf, type Source } from './describe-javascript.ts';
import { Modules } from './modules.ts';
import type { Names, PublicName } from './names.ts';

const EXTENSIONS = ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs'];
const TYPES_FILE = /\.d\.[cm]?ts$/;
/** A documentation comment at the top level of a file, and the name that is declared under it. */
const DOCUMENTED =
  /^\/\*\*((?:[^*]|\*(?!\/)){0,4000})\*\/\s*(?:export )?(?:async )?(?:function|class|const|let|var) ([\w$]+)/gm;
const PRIVATE_TAG = /^[\s*]*@(?:private|internal|api private)\b/m;

/** The names that a file exports for its own package's use alone, by their author's word. */
function privateNamesIn(text: string): Set<string | undefined> {
  return new Set([...text.matchAll(DOCUMENTED)].flatMap(([, doc = '', name]) => (PRIVATE_TAG.test(doc) ? name : [])));
}

/** The names that a statement declares, each with the node that says what it is. */
function declaredBy(node: Node | null | undefined): [string, Node][] {
  if (node?.type === 'VariableDeclaration') return node.declarations.flatMap(declaredBy);
  if (node?.type === 'ExportNamedDeclaration' || node?.type === 'ExportDefaultDeclaration') {
    return declaredBy(node.declaration);
  }
  if (node?.type === 'VariableDeclarator' && node.id.type === 'ObjectPattern') {
    return node.id.properties.flatMap((each): [string, Node][] => {
      const name = each.type === 'ObjectProperty' && nameOf(each.value);
      if (!name || !node.init) return [];
      return [[name, { type: 'MemberExpression', object: node.init, property: each.key, computed: false }]];
    });
  }
  const name = node && 'id' in node ? nameOf(node.id) : undefined;
  return node && name ? [[name, node]] : [];
}

/** `a.b.c`, as its parts. */
function pathOf(node: Node): string[] {
  return node.type === 'MemberExpression'
    ? [...pathOf(node.object), nameOf(node.property) ?? '']
    : [nameOf(node) ?? ''];
}

/** The targets and value of `a = b = value`, or of `Object.defineProperty`. */
function assignedBy(node: Node): [target: string, value: Node | undefined][] {
  if (node.type === 'ExpressionStatement') return assignedBy(node.expression);
  if (node.type === 'VariableDeclaration')
    return node.declarations.flatMap(({ init }) => (init ? assignedBy(init) : []));
  if (node.type === 'AssignmentExpression')
    return [[pathOf(node.left).join('.'), node.right], ...assignedBy(node.right)];
  if (node.type !== 'CallExpression' || pathOf(node.callee).join('.') !== 'Object.defineProperty') return [];
  return [[node.arguments.slice(0, 2).flatMap(pathOf).join('.'), undefined]];
}

/** The target of `Object.assign(target, …)`, with each value whose members it takes. */
function mergedBy(node: Node): [target: string, value: Node][] {
  const call = node.type === 'ExpressionStatement' ? node.expression : undefined;
  if (call?.type !== 'CallExpression' || pathOf(call.callee).join('.') !== 'Object.assign') return [];
  const [target, ...values] = call.arguments;
  return target ? values.map((value) => [pathOf(target).join('.'), value]) : [];
}

/**
 * The statements of a file of types, with each block such as `declare module 'x' { … }` opened. A block with no
 * `export =` or `export default` exports all that it declares. One with a `*` in its name is about other files.
 */
function withAmbientModules(body: Statement[]): Statement[] {
  return body.flatMap((statement): Statement | Statement[] => {
    if (statement.type !== 'TSModuleDeclaration' || statement.body?.type !== 'TSModuleBlock') return statement;
    if (statement.id.type !== 'StringLiteral' || statement.id.value.includes('*')) return statement;
    const inner = statement.body.body;
    if (inner.some(({ type }) => type === 'TSExportAssignment' || type === 'ExportDefaultDeclaration')) return inner;
    return inner.map((each) =>
      /^(?:Import|Export)/.test(each.type)
        ? each
        : { type: 'ExportNamedDeclaration', declaration: each as Declaration, specifiers: [] },
    );
  });
}

/** Reads the exports of one file, as an ES module or as CommonJS. */
class ModuleReader implements Source {
  readonly text: string;
  readonly typed: boolean;
  readonly load: (specifier: string) => PublicName;
  readonly #body: Statement[];
  readonly #declared: [string, Node][];
  readonly #assigned: ReturnType<typeof assignedBy>;
  readonly #merged: ReturnType<typeof mergedBy>;
  readonly #known: Names = new Map();
  readonly #exports: Names = new Map();
  #open = false;

  constructor(file: string, text: string, body: Statement[], load: (specifier: string) => PublicName) {
    this.text = text;
    this.typed = /\.[cm]?tsx?$/.test(file);
    this.load = load;
    this.#body = body;
    this.#declared = body.flatMap(declaredBy);
    this.#assigned = body.flatMap(assignedBy);
    this.#merged = body.flatMap(mergedBy);
  }

  read(): PublicName {
    for (const statement of this.#body) this.#readStatement(statement);
    for (const [target, value] of this.#assigned) {
      if (target === 'module.exports') this.#exportWhole(value);
      const name = /^(?:module\.)?exports\.(?!__esModule)([^.]+)$/.exec(target)?.[1];
      if (name) this.#exports.set(name, describe(value, this));
    }
    for (const [name, value] of this.#takenBy(['module.exports', 'exports'])) this.#exports.set(name, value);
    // A wrapper such as UMD exports from inside a function, where nothing can be read.
    const isWrapped = this.#exports.size === 0 && /\bexports\b/.test(this.text);
    const hidden = privateNamesIn(this.text);
    const members: Names = new Map();
    for (const [name, value] of this.#exports)
      members.set(
        name,
        hidden.has(name) && !value.overloads ? { ...value, standing: 'internal' } : this.#withItsTypes(value),
      );
    return { members, open: this.#open || isWrapped };
  }

  lookUp(name: string): PublicName {
    if (!this.#known.has(name)) {
      this.#known.set(name, {});
      this.#known.set(name, this.#imported(name) ?? this.#describeLocal(name));
    }
    return this.#known.get(name) ?? {};
  }

  #imported(name: string): PublicName | undefined {
    for (const statement of this.#body) {
      if (statement.type !== 'ImportDeclaration') continue;
      const specifier = statement.specifiers.find(({ local }) => local.name === name);
      if (!specifier) continue;
      const module = this.load(statement.source.value);
      if (specifier.type === 'ImportNamespaceSpecifier') return module;
      return module.members?.get('imported' in specifier ? (nameOf(specifier.imported) ?? '') : 'default') ?? {};
    }
    return undefined;
  }

  /** One name may be declared several times: as overloads, or as a value, a type and a namespace. */
  #describeDeclared(name: string, declared: [string, Node][]): PublicName {
    const parts = declared.flatMap(([each, node]): PublicName | [] => {
      if (each !== name) return [];
      if (node.type !== 'TSModuleDeclaration' || node.body?.type !== 'TSModuleBlock') return describe(node, this);
      const inner = node.body.body.flatMap(declaredBy);
      return { members: new Map(inner.map(([member]) => [member, this.#describeDeclared(member, inner)])) };
    });
    const members: Names = new Map(parts.flatMap((part) => [...(part.members ?? [])]));
    const isType = parts.length > 0 && parts.every((part) => part.isType);
    return Object.assign({}, ...parts, { isType }, overloadsOf(parts), members.size > 0 && { members });
  }

  /** A name at the top of the file, with the members that are assigned to it or to its prototype. */
  #describeLocal(name: string): PublicName {
    const declared = this.#describeDeclared(name, this.#declared);
    const members: Names = new Map([...(declared.members ?? []), ...this.#takenBy([name, `${name}.prototype`])]);
    for (const [target, value] of this.#assigned) {
      const [owner, member, ...deeper] = target.replace('.prototype.', '.').split('.');
      if (owner === name && member && !/^_|^prototype$/.test(member) && deeper.length === 0) {
        members.set(member, describe(value, this));
      }
    }
    return members.size > 0 ? { ...declared, members } : declared;
  }

  /** The members that `Object.assign` gives these. A value that cannot be read gives none, so it excuses no lost name. */
  #takenBy(targets: string[]): [string, PublicName][] {
    const values = this.#merged.flatMap(([target, value]) => (targets.includes(target) ? value : []));
    return values.flatMap((value) => [...(describe(value, this).members ?? [])]);
  }

  /** A caller depends on the types in a signature, whether or not they are exported. */
  #withItsTypes(value: PublicName): PublicName {
    const types = [value.type, ...(value.parameters ?? []).map(({ type }) => type)].join(' ');
    const used = (types.match(/\b[A-Z]\w*/g) ?? []).flatMap((name): [string, PublicName][] => {
      const type = this.lookUp(name);
      return (type.members ?? type.type) ? [[`(${name})`, { ...type, standing: 'implied' }]] : [];
    });
    return used.length > 0 ? { ...value, members: new Map([...(value.members ?? []), ...used]) } : value;
  }

  #exportWhole(value: Node | undefined): void {
    const { members, open, ...itself } = describe(value, this);
    if (itself.parameters || members?.has('constructor') || !members) this.#exports.set('default', itself);
    this.#exportAll({ members, open: open ?? false });
  }

  #exportAll({ members, open }: PublicName, except?: string): void {
    this.#open ||= open === true;
    for (const [name, value] of members ?? []) if (name !== except) this.#exports.set(name, value);
  }

  #exportNamed({ declaration, specifiers, source }: ExportNamedDeclaration): void {
    for (const [name] of declaredBy(declaration)) this.#exports.set(name, this.lookUp(name));
    const module = source && this.load(source.value);
    for (const specifier of specifiers) {
      const local = specifier.type === 'ExportSpecifier' ? (nameOf(specifier.local) ?? '') : undefined;
      const value = local === undefined ? module : module ? module.members?.get(local) : this.lookUp(local);
      if (value || module?.open) this.#exports.set(nameOf(specifier.exported) ?? '', value ?? {});
    }
  }

  #readStatement(statement: Statement): void {
    if (statement.type === 'ExportNamedDeclaration') this.#exportNamed(statement);
    if (statement.type === 'ExportAllDeclaration') this.#exportAll(this.load(statement.source.value), 'default');
    if (statement.type === 'ExportDefaultDeclaration')
      this.#exports.set('default', describe(statement.declaration, this));
    if (statement.type === 'TSExportAssignment') this.#exportWhole(statement.expression);
  }
}

export class JavaScriptModules extends Modules {
  /** The file that a path without, or with another, extension stands for. TypeScript names its files by their output. */
  find(name: string, types: boolean = TYPES_FILE.test(name)): string | undefined {
    const stem = name.replace(/(\.d)?\.[cm]?[jt]sx?$|\/$/, '');
    const endings = types ? ['d.ts', 'd.mts', 'd.cts', ...EXTENSIONS] : [...EXTENSIONS, 'd.ts'];
    const candidates = [stem, `${stem}/index`].flatMap((each) => endings.map((ending) => `${each}.${ending}`));
    const exact = stem !== name && types === TYPES_FILE.test(name) ? [name] : [];
    return [...exact, ...candidates].map(path.posix.normalize).find((file) => this.files.has(file));
  }

  protected parse(file: string, text: string): PublicName | undefined {
    const body = parseJavaScript(file, text)?.body;
    const load = (specifier: string): PublicName => {
      const target = path.posix.join(path.posix.dirname(file), specifier);
      return this.exportsOf(specifier.startsWith('.') ? this.find(target, TYPES_FILE.test(file)) : undefined);
    };
    if (!body) return undefined;
    // In a file that is a module itself, such a block adds to another package.
    const isScript = TYPES_FILE.test(file) && !body.some(({ type }) => /^(?:TS)?(?:Import|Export)/.test(type));
    return new ModuleReader(file, text, isScript ? withAmbientModules(body) : body, load).read();
  }
}
