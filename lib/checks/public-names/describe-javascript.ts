import type { Class, Function as FunctionNode, Node, TSDeclareFunction, TSDeclareMethod } from '@babel/types';
import type { Names, Parameter, PublicName } from './names.ts';

/** The file that a node is in. */
export interface Source {
  text: string;
  typed: boolean;
  /** What a name at the top of the file stands for. */
  lookUp(name: string): PublicName;
  /** The exports of a module that the file names. */
  load(specifier: string): PublicName;
}

function textOf(node: Node | null | undefined, { text }: Source): string | undefined {
  if (!node) return undefined;
  const written = text.slice(node.start ?? 0, node.end ?? 0).replace(/\/\*[\s\S]*?\*\/|(?<!\S)\/\/.*/g, '');
  return written.replace(/^:/, '').replace(/\s+/g, ' ').trim();
}

export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  return node?.type === 'StringLiteral' ? node.value : undefined;
}

function parameterOf(node: Node, source: Source): Parameter {
  if (node.type === 'TSParameterProperty') return parameterOf(node.parameter, source);
  if (node.type === 'AssignmentPattern') return { ...parameterOf(node.left, source), optional: true };
  const rest = node.type === 'RestElement';
  return {
    name: nameOf(rest ? node.argument : node) ?? 'an object',
    optional: rest || ('optional' in node && node.optional === true),
    by: 'position',
    rest,
    type: 'typeAnnotation' in node ? textOf(node.typeAnnotation, source) : undefined,
  };
}

/** Whether a function's first use of a parameter allows for its absence, as `options || {}` does, or only hands it on. */
function isGuarded(name: string, body: string): boolean {
  const word = name.replaceAll('$', '\\$');
  const first = new RegExp(`(?<![\\w$.])${word}(?![\\w$]| = )`).exec(body.replaceAll('...', '… '));
  if (!first) return false;
  const [before, after] = [first.input.slice(0, first.index), first.input.slice(first.index + name.length)];
  const isTested = /(?:typeof |!|\bif ?\(|\{ ?… )$/.test(before) && !/^[.[(]/.test(after);
  const isHandedOn = /, $/.test(before) && /^[,)]/.test(after);
  const isRefused = /^[^{;]{0,80}\)[ {]*throw\b/.test(after);
  return !isRefused && (isTested || isHandedOn || /^(?:\?\.| (?:\|\||&&|\?|[!=]==? (?:undefined|null)))/.test(after));
}

function describeFunction(node: FunctionNode | TSDeclareFunction | TSDeclareMethod, source: Source): PublicName {
  const body = (!source.typed && 'body' in node && textOf(node.body, source)) || '';
  const parameters = node.params.map((each) => {
    const parameter = parameterOf(each, source);
    return { ...parameter, guarded: isGuarded(parameter.name, body) };
  });
  return { parameters, loose: !source.typed, type: textOf(node.returnType, source) };
}

function asOverload(signature: PublicName): PublicName {
  return { ...signature, overloads: [signature] };
}

/** The overloads of all the declarations of one name. */
export function overloadsOf(parts: (PublicName | undefined)[]): Pick<PublicName, 'overloads'> {
  const overloads = parts.flatMap((part) => part?.overloads ?? []);
  return overloads.length > 0 ? { overloads } : {};
}

function isHidden(node: Node, name: string): boolean {
  return name.startsWith('_') || ('accessibility' in node && node.accessibility === 'private');
}

function useOf(node: Node): PublicName['use'] {
  if (node.type === 'ClassProperty')
    return node.value?.type.includes('Function') ? 'call' : node.readonly ? 'read' : 'assign';
  if (!node.type.includes('Method') || !('kind' in node)) return undefined;
  return node.kind === 'get' ? 'read' : node.kind === 'set' ? 'assign' : 'call';
}

/** The members of a class, an object, an interface or an enum. */
function describeMembers(nodes: Node[], source: Source, inherits: boolean = false): PublicName {
  const members: Names = new Map();
  for (const node of nodes) {
    const name = nameOf('key' in node ? node.key : 'id' in node ? node.id : undefined);
    if (name === undefined || isHidden(node, name)) continue;
    const earlier = members.get(name);
    const member = 'kind' in node && node.kind === 'set' ? earlier : describe(node, source);
    const use = earlier?.use === 'assign' ? 'assign' : useOf(node);
    members.set(name, { ...member, ...(member !== earlier && overloadsOf([earlier, member])), use });
  }
  return { members, open: inherits || nodes.some(({ type }) => type === 'SpreadElement') };
}

function describeClass({ body, superClass }: Class, source: Source): PublicName {
  const described = describeMembers(body.body, source, Boolean(superClass));
  // A class with no constructor of its own is made without arguments.
  if (!superClass && !described.members?.has('constructor')) described.members?.set('constructor', { parameters: [] });
  return described;
}

/** The module that `require('…')` names. */
export function requiredBy(node: Node | null | undefined): string | undefined {
  const isRequire = node?.type === 'CallExpression' && nameOf(node.callee) === 'require';
  return isRequire && node.arguments[0]?.type === 'StringLiteral' ? node.arguments[0].value : undefined;
}

/** What a declaration or an expression offers. Of a value that is computed, only its declared type is known. */
export function describe(node: Node | null | undefined, source: Source): PublicName {
  switch (node?.type) {
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
    case 'ClassMethod':
    case 'ObjectMethod':
      return describeFunction(node, source);
    case 'TSDeclareFunction':
    case 'TSDeclareMethod':
      return asOverload(describeFunction(node, source));
    case 'ClassDeclaration':
    case 'ClassExpression':
      return describeClass(node, source);
    case 'ObjectExpression':
      return describeMembers(node.properties, source);
    case 'TSInterfaceDeclaration':
      return { ...describeMembers(node.body.body, source, Boolean(node.extends?.length)), isType: true };
    case 'TSTypeLiteral':
    case 'TSEnumDeclaration':
      return describeMembers(node.members, source);
    case 'TSTypeAliasDeclaration':
      return node.typeAnnotation.type === 'TSTypeLiteral'
        ? { ...describe(node.typeAnnotation, source), isType: true }
        : { type: textOf(node.typeAnnotation, source), isType: true };
    case 'TSPropertySignature':
      return { type: textOf(node.typeAnnotation, source), required: !node.optional };
    case 'TSMethodSignature': {
      const parameters = node.parameters.map((each) => parameterOf(each, source));
      return { ...asOverload({ parameters, type: textOf(node.typeAnnotation, source) }), required: !node.optional };
    }
    case 'ClassProperty':
      return { ...describe(node.value, source), type: textOf(node.typeAnnotation, source) };
    case 'ObjectProperty':
      return describe(node.value, source);
    case 'VariableDeclarator': {
      const annotation = 'typeAnnotation' in node.id ? node.id.typeAnnotation : undefined;
      if (annotation?.type !== 'TSTypeAnnotation') return describe(node.init, source);
      const { typeAnnotation: declared } = annotation;
      if (declared.type !== 'TSFunctionType') return { type: textOf(declared, source) };
      const parameters = declared.parameters.map((each) => parameterOf(each, source));
      return { parameters, type: textOf(declared.typeAnnotation?.typeAnnotation, source) };
    }
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return describe(node.expression, source);
    case 'AssignmentExpression':
      return describe(node.right, source);
    case 'Identifier':
      return source.lookUp(node.name);
    case 'MemberExpression':
      return describe(node.object, source).members?.get(nameOf(node.property) ?? '') ?? { open: true };
    default: {
      const specifier = requiredBy(node);
      if (specifier === undefined) return { open: true };
      const module = source.load(specifier);
      return { ...module.members?.get('default'), ...module };
    }
  }
}
