import fs from 'node:fs';
import path from 'node:path';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { didYouMean } from '../core/nearest.ts';
import type { Scope } from '../core/scope.ts';
import type { CriterionFields } from '../generated/criterion.ts';
import type { CheckSettings } from '../generated/manifest.ts';
import type { Kind } from '../items/item.ts';
import {
  criteriaByTask,
  type DetectedProfile,
  detectProfile,
  overrideCriteria,
  type TaskType,
} from '../resolve/profile.ts';
import { type DetectedTask, detectTaskType, type TaskClues } from '../resolve/task-type.ts';
import { readManifest } from '../state/manifest.ts';
import { userScope } from '../state/scope.ts';
import { assertValid, type Rulebook, readRulebook, sourceItems } from './rulebook.ts';

export interface SelectionOptions extends TaskClues {
  /** Overrides detection. */
  profile?: string;
  /** Names that replace the profile's list, and `+name` or `-name` to add or remove one. */
  criteria?: readonly string[];
}

export interface Criterion extends Pick<CriterionFields, 'name' | 'gate' | 'metric' | 'check'> {
  /** Its command is another source's, and no install approved it. */
  unapproved?: boolean;
}

/** What a change in this project is held to. */
export interface Selection extends DetectedProfile, DetectedTask {
  criteria: Criterion[];
  settings: CheckSettings;
}

function unknown(kind: Kind, name: string, { items }: Rulebook, more: string[] = []): RegistryError {
  const known = [...new Set([...items.flatMap((item) => (item.kind === kind ? item.name : [])), ...more])].sort();
  const hint = `${didYouMean(name, known)}Choose from ${known.join(', ')}.`;
  return new RegistryError(`unknown-${kind}`, `there is no ${kind} "${name}"`, { hint });
}

function chooseProfile(rulebook: Rulebook, folder: string, name: string | undefined): DetectedProfile {
  const profiles = rulebook.items.filter(({ kind }) => kind === 'profile');
  for (const profile of profiles) if (rulebook.own.has(profile)) assertValid(profile);
  if (name === undefined) return detectProfile(profiles, (file) => fs.existsSync(path.join(folder, file)));
  const profile = profiles.find((each) => each.name === name);
  if (!profile) throw unknown('profile', name, rulebook);
  return { profile, tied: [] };
}

function criterionNamed(name: string, rulebook: Rulebook, settings: CheckSettings): Criterion | undefined {
  const setting = settings.criteria?.[name];
  const { command, gate } = typeof setting === 'object' ? setting : {};
  const approved = rulebook.approved.flatMap(([criterion, text]) => (criterion === name ? text : []));
  const item = rulebook.items.find((each) => each.kind === 'criterion' && each.name === name);
  if (item) assertValid(item);
  const fields = item?.document.data as CriterionFields | undefined;
  const own = command ?? (item ? undefined : approved[0]);
  if (own) return { name, gate: gate ?? fields?.gate ?? true, metric: 'exit_code', check: { command: own } };
  if (!item || !fields) return undefined;
  const { check, metric } = fields;
  const unapproved = typeof check === 'object' && !rulebook.own.has(item) && !approved.includes(check.command);
  return { name, gate: gate ?? fields.gate, metric, check, unapproved };
}

/** The manifest's criteria, as overrides of the profile's list. */
function standingOverrides({ criteria = {} }: CheckSettings, taskType: TaskType): string[] {
  return Object.entries(criteria).flatMap(([name, setting]) => {
    if (typeof setting === 'boolean') return `${setting ? '+' : '-'}${name}`;
    if (setting.tasks) return `${setting.tasks.includes(taskType) ? '+' : '-'}${name}`;
    return setting.command ? `+${name}` : [];
  });
}

/** `withoutProfile` is the list for a project that no profile matches. */
export async function select(
  environment: Environment,
  project: Scope,
  options: SelectionOptions,
  withoutProfile: string[] = [],
): Promise<Selection> {
  const manifest = readManifest(project);
  const settings = manifest.data.checks ?? {};
  const rulebook = await readRulebook(environment, project);
  const installedWith = [...manifest.requests.values()].find(({ profile }) => profile)?.profile;
  const chosen = chooseProfile(rulebook, project.base, options.profile ?? settings.profile ?? installedWith);
  const task = detectTaskType(options);

  const standing = standingOverrides(settings, task.taskType);
  const listed = chosen.profile ? criteriaByTask(chosen.profile)[task.taskType] : withoutProfile;
  const names = overrideCriteria(overrideCriteria(listed, standing), options.criteria ?? []);
  const mentioned = [
    ...names,
    ...[...standing, ...(options.criteria ?? [])].map((entry) => entry.replace(/^[+-]/, '')),
  ];
  const isKnown = (name: string): boolean => criterionNamed(name, rulebook, settings) !== undefined;
  // A person's own sources come last and only on demand, so that teammates get the same answer.
  const isListed = (name: string): boolean => rulebook.items.some((item) => item.name === name);
  if (!mentioned.every((name) => isListed(name) || name in (settings.criteria ?? {}))) {
    rulebook.items.push(...(await sourceItems(environment, userScope(environment))));
  }
  const stranger = mentioned.find((name) => !isKnown(name));
  if (stranger !== undefined)
    throw unknown('criterion', stranger, rulebook, Object.keys(settings.criteria ?? {}).filter(isKnown));
  const criteria = names.flatMap((name) => criterionNamed(name, rulebook, settings) ?? []);
  return { ...chosen, ...task, criteria, settings };
}
