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
  NO_PROFILE,
  overrideCriteria,
  type TaskType,
} from '../resolve/profile.ts';
import { type DetectedTask, detectTaskType, type TaskClues } from '../resolve/task-type.ts';
import { readManifest } from '../state/manifest.ts';
import { userScope } from '../state/scope.ts';
import { addSources, assertValid, type Rulebook, readRulebook } from './rulebook.ts';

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
  /** What a reader should know about how these were chosen. */
  notes: string[];
  /** A source could not be read, and may have asked for more. */
  incomplete: boolean;
}

function unknown(kind: Kind, name: string, { items, unread }: Rulebook): RegistryError {
  const known = [...new Set(items.flatMap((item) => (item.kind === kind ? item.name : [])))].sort();
  const hint = [`${didYouMean(name, known)}Choose from ${known.join(', ')}.`, ...unread].join('\n');
  return new RegistryError(`unknown-${kind}`, `there is no ${kind} "${name}"`, { hint });
}

function chooseProfile(rulebook: Rulebook, folder: string, name: string | undefined): DetectedProfile {
  if (name === NO_PROFILE) return { profile: undefined, tied: [] };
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

function notesOn({ profile, tied }: DetectedProfile, { unread }: Rulebook): string[] {
  if (!profile) return ['No profile applies to this project. Choose one with --profile.', ...unread];
  if (tied.length === 0) return unread;
  return [`The profile ${profile.name} ties with ${tied.join(' and ')}. Choose with --profile.`, ...unread];
}

/** `withoutProfile` is the list for a project that no profile matches. */
export async function selectCriteria(
  environment: Environment,
  project: Scope,
  options: SelectionOptions,
  withoutProfile: string[] = [],
): Promise<Selection> {
  const { data, requests } = readManifest(project);
  const settings = data.checks ?? {};
  const rulebook = await readRulebook(environment, project);
  const installedWith = [...requests.values()].find(({ profile }) => profile && profile !== NO_PROFILE)?.profile;
  const chosen = chooseProfile(rulebook, project.base, options.profile ?? settings.profile ?? installedWith);
  const task = detectTaskType(options);

  const [standing, asked] = [standingOverrides(settings, task.taskType), options.criteria ?? []];
  const listed = chosen.profile ? criteriaByTask(chosen.profile)[task.taskType] : withoutProfile;
  const names = overrideCriteria(overrideCriteria(listed, standing), asked);
  const mentioned = [...names, ...[...standing, ...asked].map((entry) => entry.replace(/^[+-]/, ''))];
  // A person's own sources come last and only on demand, so that teammates get the same answer.
  const isDefined = (name: string): boolean =>
    rulebook.items.some((item) => item.name === name) || Object(settings.criteria?.[name]).command;
  if (!mentioned.every(isDefined)) await addSources(rulebook, environment, userScope(environment));
  const stranger = mentioned.find((name) => !criterionNamed(name, rulebook, settings));
  if (stranger !== undefined) throw unknown('criterion', stranger, rulebook);

  const criteria = names.flatMap((name) => criterionNamed(name, rulebook, settings) ?? []);
  return {
    ...chosen,
    ...task,
    criteria,
    settings,
    notes: notesOn(chosen, rulebook),
    incomplete: rulebook.unread.length > 0,
  };
}
