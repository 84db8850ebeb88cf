import type { Node, Program } from '@babel/types';
import type { Probed } from './probe.ts';

/** Text to put before and after a node. */
type Wrapping = [before: (call: string) => string, after: string];

const IN_A_LIST: Wrapping = [(call) => `${call};`, ''];
const AS_A_BLOCK: Wrapping = [(call) => `{${call};`, '}'];
const AS_A_VALUE: Wrapping = [(call) => `(${call},`, ')'];

/** The place that a file reports once it has loaded. */
export const LOADED = '0 0 0 1';

const RUNS = /^(?!Block|Empty)\w+Statement$|^(Variable|Class)Declaration$/;
const LISTS = /^(Program|BlockStatement|StaticBlock|SwitchCase|TSModuleBlock)$/;
const NAMES_ITS_VALUE = /^(VariableDeclarator|AssignmentExpression|ObjectProperty|ClassProperty)$/;

function childrenOf(node: Node): [key: string, child: Node][] {
  return Object.entries(node).flatMap(([key, value]) =>
    [value].flat().flatMap((child): [string, Node][] => (typeof child?.type === 'string' ? [[key, child]] : [])),
  );
}

function runs(node: Node): boolean {
  if (node.type === 'ExportNamedDeclaration') return node.declaration ? runs(node.declaration) : false;
  if (node.type === 'ExportDefaultDeclaration') return !/^(Function|TS\w+)Declaration$/.test(node.declaration.type);
  // TypeScript expects the call of `super` to come first.
  const call = node.type === 'ExpressionStatement' ? node.expression : undefined;
  return RUNS.test(node.type) && !(call?.type === 'CallExpression' && call.callee.type === 'Super');
}

function wrappingOf(node: Node, key: string, parent: Node): Wrapping | undefined {
  if (parent.type === 'ArrowFunctionExpression' && key === 'body' && node.type !== 'BlockStatement') return AS_A_VALUE;
  if (!runs(node)) return undefined;
  if (LISTS.test(parent.type)) return IN_A_LIST;
  // A label must stay on its loop.
  return /^(body|consequent|alternate)$/.test(key) && parent.type !== 'LabeledStatement' ? AS_A_BLOCK : undefined;
}

function isNamedFunction(node: Node, parent: Node): boolean {
  if (/^(FunctionDeclaration|\w+Method)$/.test(node.type)) return true;
  return node.type.endsWith('FunctionExpression') && NAMES_ITS_VALUE.test(parent.type);
}

/** It is hoisted, so a probe may run before its module has, and it imports nothing, so it suits any kind of module. */
function recorder(id: number, log: string): string {
  return `function registryRan(place) {
  if (registryRan[place]) return;
  registryRan[place] = true;
  globalThis.process.getBuiltinModule('fs').appendFileSync(${JSON.stringify(log)}, '${id} ' + place + '\\n');
}`;
}

/** The text of a file with a probe before each statement that has one of `lines`. */
export function withProbes({ id, text, lines }: Probed, program: Program, log: string): string {
  return withCalls(text, lines, program, recorder(id, log));
}

/** The same with any function `registryRan`, whose code is `callee`. */
export function withCalls(text: string, lines: readonly number[], program: Program, callee: string): string {
  const insertions: [offset: number, text: string][] = [];
  const places: string[] = [];
  /** `probedLine` has a probe already. Its other statements need none, unless they are the body of a named function. */
  const visit = (parent: Node, probedLine: number): void => {
    for (const [key, node] of childrenOf(parent)) {
      if (!node.loc || ('declare' in node && node.declare)) continue;
      const { start, end } = node.loc;
      if (!lines.some((line) => start.line <= line && line <= end.line)) continue;
      const wrapping = start.line === probedLine ? undefined : wrappingOf(node, key, parent);
      if (wrapping) {
        const place = `${start.line} ${end.line} ${start.column}`;
        places.push(`${place} 0`);
        insertions.push([start.index, wrapping[0](`registryRan('${place} 1')`)]);
      }
      visit(node, wrapping ? start.line : isNamedFunction(node, parent) ? 0 : probedLine);
      if (wrapping) insertions.push([end.index, wrapping[1]]);
    }
  };
  visit(program, 0);
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(([offset, added], at) => text.slice(insertions[at - 1]?.[0] ?? 0, offset) + added);
  const probed = pieces.join('') + text.slice(insertions.at(-1)?.[0] ?? 0);
  // Loading the file lists its probes. One at line 0 shows that it was loaded, even if it has no other.
  const listing = [LOADED, ...places].map((place) => `registryRan('${place}');`).join('');
  // A task runner or a bundler may check types and style on the way to the tests, and the probes would fail both.
  return `${probed.replace(/^(#!.*\n)?/, '$1// @ts-nocheck\n/* eslint-disable */')}\n;${listing}\n${callee}\n`;
}
