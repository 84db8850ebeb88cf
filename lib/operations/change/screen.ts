import path from 'node:path';
import { type Candidate, canAllow, createGate, isFailure, ruleIds } from '../../audit/gate.ts';
import type { Composed } from '../../compose/compose.ts';
import { RegistryError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { didYouMean } from '../../core/nearest.ts';
import type { LockedItem } from '../../generated/lockfile.ts';
import type { Finding } from '../../generated/output/finding.ts';
import { createItem } from '../../items/create-item.ts';
import type { Item, ItemFile } from '../../items/item.ts';
import type { Outcome } from '../../plan/outcome.ts';
import type { Node } from '../../resolve/graph.ts';
import { idOf } from '../../resolve/request.ts';
import type { Output } from '../../targets/target.ts';
import type { OpenScope } from '../installed/open-scope.ts';
import { itemsNamed } from '../offers/find-offer.ts';
import { contentHash, type Rendered } from '../render/render.ts';
import type { ChangeOptions } from './intent.ts';

export interface Screening {
  findings: Finding[];
  /** The failures that nobody has allowed. */
  blocking: Finding[];
  allowed: LockedItem['allowed'];
}

export type Screen = (rendered: Rendered, outcome: Outcome, locked: LockedItem | undefined) => Screening;

/** An item that cannot even be composed is blocked like any other, so that it does not hide the rest. Other errors are thrown on. */
export function screenFailure(name: string, error: unknown): Screening {
  if (!(error instanceof RegistryError && error.exitCode === 1 && error.file)) throw error;
  const { code, file, line = 1, reason, hint } = error;
  const finding: Finding = {
    rule: `compose/${code}`,
    severity: 'high',
    category: 'structure',
    item: name,
    location: { file, line },
    issue: reason,
    fix: hint,
  };
  return { findings: [finding], blocking: [finding], allowed: undefined };
}

function isVerbatimBlock({ bytes }: Output, { kind, document }: Composed): boolean {
  return kind === 'block' && bytes.includes(document.body.trim());
}

/**
 * Converting a prompt for another client escapes and rewrites parts of it, which must not hide them. So where no output
 * is in the default target's format, the gate also reads what was converted.
 */
function unconverted(composed: Composed, outputs: readonly Output[]): Item[] {
  const { item, bytes, document } = composed;
  if (item.commandSkill) {
    if (outputs.some(({ loadsAs }) => loadsAs === 'command')) return [];
    const commands = item.files.filter((file) => /^commands\/.+\.md$/.test(file.path));
    return commands.map((file) => {
      const where = path.posix.join(path.posix.dirname(item.path), file.path);
      return createItem({ kind: 'command', name: item.name, native: false, path: where, bytes: file.read() });
    });
  }
  if (outputs.some((output) => output.loadsAs || isVerbatimBlock(output, composed))) return [];
  return [bytes === item.bytes ? item : createItem({ ...item, native: false, files: [], bytes, document })];
}

/** The item as the gate sees it: with the bytes that would land, merged ones included. */
function candidateOf({ offer: { item }, parts, outputs, contents, composed }: Rendered, outcome: Outcome): Candidate {
  const files = outputs.map(({ path: unit, executable = false, loadsAs }) => {
    const bytes = outcome.written.get(unit) ?? contents.get(unit)?.landing ?? Buffer.alloc(0);
    return { path: unit, executable, loadsAs, read: () => bytes };
  });
  const texts = new Set<ItemFile>(files.filter(({ loadsAs }) => !loadsAs));
  const landed = files.flatMap(({ path: unit, loadsAs: kind, read }): Item | Item[] => {
    if (!kind) return [];
    const folder = `${path.posix.dirname(unit)}/`;
    const beside = kind === 'skill' ? [...texts].filter((file) => file.path.startsWith(folder)) : [];
    for (const file of beside) texts.delete(file);
    if (kind === item.kind && read() === item.bytes && outcome.merged.length === 0) return item;
    const own = beside.map((file) => ({ ...file, path: file.path.slice(folder.length) }));
    const where = item.native && kind !== 'skill' ? unit : item.path;
    return createItem({
      kind,
      name: item.name,
      native: false,
      path: where,
      bytes: read(),
      files: own,
      document: composed.document,
    });
  });
  // A link to an author's folder lands no bytes, and the client loads that folder as it is.
  if (outputs.length === 0) landed.push(item);
  else landed.push(...unconverted(composed, outputs));
  const injected = [...parts.behaviors, ...parts.criteria, ...(parts.profile ? [parts.profile] : [])];
  return { item, parts: injected, landed, texts: [...texts] };
}

/** What `--allow` is recorded against. */
function allowanceKey({ entry, offer: { item }, outputs }: Rendered): string {
  if (outputs.length > 0) return contentHash(entry);
  return sha256([item.bytes, ...item.files.map((file) => file.read())].map(sha256).join());
}

export function standingAllowance(rendered: Rendered, locked: LockedItem | undefined): LockedItem['allowed'] {
  return locked?.allowed && locked.allowed.content === allowanceKey(rendered) ? locked.allowed : undefined;
}

export async function checkAllowList(allow: readonly string[] = []): Promise<void> {
  const known = allow.length > 0 ? await ruleIds() : [];
  for (const rule of allow) {
    const hint = `${didYouMean(rule, known)}\`registry audit --explain RULE\` describes a rule.`;
    if (!known.includes(rule)) throw new RegistryError('unknown-rule', `there is no rule "${rule}"`, { hint });
    if (!canAllow(rule)) {
      throw new RegistryError('not-allowable', `${rule} cannot be allowed`, {
        hint: 'Mend the item in its source.',
        exitCode: 1,
      });
    }
  }
}

/** The gate, set up with the installer's own settings and with what this scope will hold. */
export async function createScreen(
  { manifest }: OpenScope,
  nodes: ReadonlyMap<string, Node>,
  { strict = false, allow = [] }: ChangeOptions,
): Promise<Screen> {
  let current: Rendered | undefined;
  const find = (kind: Item['kind'], name: string): Item | undefined => {
    const node = nodes.get(idOf({ kind, name }));
    // What stays as it is locked has passed the gate before. That it exists is all that matters here.
    if (node) return node.offer?.item ?? createItem({ kind, name, native: false, path: name, bytes: Buffer.alloc(0) });
    const injected = [...(current?.parts.behaviors ?? []), ...(current?.parts.criteria ?? [])];
    const nearby = current ? itemsNamed(current.offer.catalogue, kind, name) : [];
    return injected.find((part) => part.kind === kind && part.name === name) ?? nearby[0];
  };
  const gate = await createGate({ settings: manifest.data.audit ?? {}, strict, find });

  return (rendered, outcome, locked) => {
    current = rendered;
    const findings = gate(candidateOf(rendered, outcome));
    const failures = findings.filter(isFailure);
    const permitted = [...allow, ...(standingAllowance(rendered, locked)?.rules ?? [])].filter(canAllow);
    const rules = [...new Set(failures.map(({ rule }) => rule))].filter((rule) => permitted.includes(rule)).sort();
    const allowed = rules.length > 0 ? { rules, content: allowanceKey(rendered) } : undefined;
    return { findings, blocking: failures.filter(({ rule }) => !rules.includes(rule)), allowed };
  };
}
