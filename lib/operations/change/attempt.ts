import { entriesOf, type Wanted } from '../../plan/outcome.ts';
import { type Plan, planScope } from '../../plan/plan.ts';
import type { Node } from '../../resolve/graph.ts';
import { idOf, type Locked, type Request, withAllNeeded } from '../../resolve/request.ts';
import { type Resolution, resolve } from '../../resolve/resolve.ts';
import { openBases } from '../../state/bases.ts';
import type { OpenScope } from '../installed/open-scope.ts';
import { findOffer } from '../offers/find-offer.ts';
import type { Sources } from '../offers/sources.ts';
import { type Rendered, render } from '../render/render.ts';
import { assertReproduced, choicesOf, rebuildBases } from '../render/reproduce.ts';
import type { ChangeOptions, Intent } from './intent.ts';
import { createScreen, type Screen, type Screening, screenFailure, standingAllowance } from './screen.ts';
import { choicesFor, withGraph } from './want.ts';

/** All that stays the same from one attempt to the next. */
export interface Job {
  scope: OpenScope;
  sources: Sources;
  intent: Intent;
  options: ChangeOptions;
  /** The items whose files are older than the lockfile. */
  behind: Locked;
  /** False once the file system has refused a link. */
  linksWork: boolean;
}

/** One pass of resolve, compose, plan and gate. */
export interface Attempt {
  resolution: Resolution;
  renderings: Map<string, Rendered>;
  wanted: Map<string, Wanted>;
  plan: Plan;
  screenings: Map<string, Screening>;
}

/** A pick counts only while its item can be changed. */
function requestsOf({ requests, picks }: Intent, stuck: ReadonlySet<string>): Request[] {
  const live = [...(picks ?? [])].filter(([id]) => !stuck.has(id));
  const all = [
    ...requests.map((request) => [idOf(request), request] as const),
    ...live.map(([id, { request }]) => [id, request] as const),
  ];
  return [...new Map(all).values()];
}

async function renderNode({ scope, sources, intent, linksWork }: Job, node: Node): Promise<Rendered | undefined> {
  const exact = intent.exact?.has(node.id) ? node.locked : undefined;
  const choices = exact ? choicesOf(exact) : choicesFor(node, scope, linksWork);
  const rendered = node.offer && (await render(scope, sources, node.offer, choices));
  if (exact) assertReproduced(node.id, exact, rendered);
  return rendered && exact ? { ...rendered, entry: exact } : rendered;
}

async function renderNodes(
  job: Job,
  { nodes }: Resolution,
  stuck: ReadonlySet<string>,
): Promise<Pick<Attempt, 'renderings' | 'wanted' | 'screenings'>> {
  const renderings = new Map<string, Rendered>();
  const screenings = new Map<string, Screening>();
  const wanted = new Map<string, Wanted>();
  for (const [id, node] of nodes) {
    try {
      const rendered = stuck.has(id) ? undefined : await renderNode(job, node);
      if (rendered) renderings.set(id, rendered);
    } catch (error) {
      screenings.set(id, screenFailure(node.name, error));
    }
    const { entry = node.locked, contents } = renderings.get(id) ?? {};
    if (entry) wanted.set(id, { entry: withGraph(entry, node, nodes), contents });
  }
  return { renderings, wanted, screenings };
}

/** What the disk was written from. An item that is left out of this is left alone. */
function lastWritten({ scope, intent, behind }: Job, wanted: Attempt['wanted']): Locked {
  // An item that is asked for is missing from `wanted` if it is blocked or in conflict.
  const asked = withAllNeeded(intent.requests.map(idOf), { ...behind, ...entriesOf(wanted) });
  const isGone = (id: string): boolean => intent.clearsAway === true && !asked.has(id);
  const counted = Object.entries(behind).filter(([id]) => scope.locked[id] || wanted.has(id) || isGone(id));
  return { ...scope.locked, ...Object.fromEntries(counted) };
}

/** Plans again if a merge lacked a base that the locked source can still give. */
async function planWithBases(job: Job, wanted: Attempt['wanted']): Promise<Plan> {
  const { scope, sources, intent, options } = job;
  const written = lastWritten(job, wanted);
  const { force = false, prefer } = options;
  const bases = openBases(scope.layout.scope);
  const rebuilt = new Map<string, Buffer>();
  const lacking = new Set<string>();
  const baseOf = (hash: string): Buffer | undefined => {
    const base = rebuilt.get(hash) ?? bases.get(hash);
    if (!base) lacking.add(hash);
    return base;
  };
  const resets = new Set(force ? intent.aimedAt : []);
  const plan = (): Plan => planScope(scope.disk, written, wanted, { force, prefer, resets, baseOf });
  const first = plan();
  if (lacking.size === 0) return first;
  for (const locked of Object.values(written)) {
    if (!Object.values(locked.files).some((file) => lacking.has(file.sha256))) continue;
    for (const [hash, base] of await rebuildBases(scope, sources, locked)) rebuilt.set(hash, base);
  }
  return rebuilt.size > 0 ? plan() : first;
}

/** Adds the gate's screenings to an attempt, and to each entry what was allowed through. */
async function screenWrites(
  { scope, options }: Job,
  { resolution, renderings, wanted, plan, screenings }: Attempt,
): Promise<void> {
  let screen: Screen | undefined;
  for (const [id, rendered] of renderings) {
    const outcome = plan.outcomes.get(id);
    const entry = wanted.get(id)?.entry;
    const locked = scope.locked[id];
    if (!outcome || !entry) continue;
    // What writes nothing has nothing to audit.
    if (!locked || outcome.written.size + outcome.conflicts.length > 0) {
      screen ??= await createScreen(scope, resolution.nodes, options);
      screenings.set(id, screen(rendered, outcome, locked));
    }
    entry.allowed = screenings.get(id)?.allowed ?? standingAllowance(rendered, locked);
  }
}

/** Works out the change with the `stuck` items left as they are. */
export async function attempt(job: Job, stuck: ReadonlySet<string>): Promise<Attempt> {
  const { scope, sources, intent } = job;
  const resolution = await resolve({
    requests: requestsOf(intent, stuck),
    locked: scope.locked,
    defaultTargets: scope.defaultTargets,
    modes: intent.modes,
    stuck,
    find: async (query) => intent.picks?.get(query.id)?.offer ?? findOffer(query, sources),
  });
  const rendered = await renderNodes(job, resolution, stuck);
  const current = { resolution, ...rendered, plan: await planWithBases(job, rendered.wanted) };
  await screenWrites(job, current);
  return current;
}
