import fs from 'node:fs';
import path from 'node:path';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { didYouMean } from '../core/nearest.ts';
import type { Scope } from '../core/scope.ts';
import type { CriterionFields } from '../generated/criterion.ts';
import type { CheckSettings } from '../generated/manifest.ts';
import type { Kind } from '../items/item.ts';
import { ofKind } from '../items/kinds/kinds.ts';
import {
  type CriteriaByTask,
  criteriaByTask,
  criteriaFor,
  type DetectedProfile,
  detectProfile,
  NO_PROFILE,
  overrideCriteria,
  type TaskType,
  USUAL_CRITERIA,
} from '../resolve/profile.ts';
import { type DetectedTask, detectTaskType, type TaskClues } from '../resolve/task-type.ts';
import { readManifest } from '../scope/manifest.ts';
import { judgeMigrations } from './builtin/has-migration-safety.ts';
import { mayBreakApi } from './builtin/no-breaking-api-change.ts';
import type { Change } from './change.ts';
import { languageOf } from './file-roles.ts';
import type { Repository } from './repository.ts';
import { assertValid, type Rulebook, readRulebook } from './rulebook.ts';
import { type TaskOfChange, taskOfChange } from './task/task-of-change.ts';
import { editsOldTests, movesCode } from './trees.ts';
import { mayBeUntestedFix, UNTESTED_FIX } from './untested-fix.ts';
import { hasUserInterface } from './user-interface.ts';

export interface SelectionOptions extends Pick<TaskClues, 'task' | 'branch' | 'title'> {
  /** Overrides detection. */
  profile?: string;
  /** Names that replace the profile's list, and `+name` or `-name` to add or remove one. */
  criteria?: readonly string[];
}

export interface Criterion extends Pick<CriterionFields, 'name' | 'gate' | 'metric'> {
  check?: CriterionFields['check'] | typeof UNTESTED_FIX.check;
  /** Its command is another source's, and no install approved it. */
  unapproved?: boolean;
}

/** What a change in this project is held to. */
export interface Selection extends DetectedProfile, DetectedTask {
  criteria: Criterion[];
  /** What a reader should know about how these were chosen. */
  notes: string[];
  /** A source could not be read, and may have asked for more. */
  incomplete: boolean;
  /** Gates that are in no profile, and are there because the choice of criteria may be wrong. */
  doubts: Criterion[];
}

/** The change that criteria are chosen for. */
export interface Subject {
  repository: Repository;
  change: Change;
}

const API_GATE = 'no-breaking-api-change';
const MIGRATION_GATE = 'has-migration-safety';
const TESTS_ALONE: CriteriaByTask = {
  feature: ['all-tests-pass'],
  bugfix: ['all-tests-pass'],
  refactor: ['all-tests-pass'],
};

function unknown(kind: Kind, name: string, { items, unread }: Rulebook): RegistryError {
  const known = [...new Set(items.flatMap((item) => (item.kind === kind ? item.name : [])))].sort();
  const hint = [`${didYouMean(name, known)}Choose from ${known.join(', ')}.`, ...unread].join('\n');
  return new RegistryError(`unknown-${kind}`, `there is no ${kind} "${name}"`, { hint });
}

function chooseProfile(rulebook: Rulebook, folder: string, name: string | undefined): DetectedProfile {
  if (name === NO_PROFILE) return { profile: undefined, tied: [] };
  const profiles = ofKind(rulebook.items, 'profile');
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
  const item = ofKind(rulebook.items, 'criterion').find((each) => each.name === name);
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

/** A TypeScript project with no user interface is a library or a service, so its features get the API gate. */
function withApiGate(profile: string | undefined, lists: CriteriaByTask, change: Change): CriteriaByTask {
  const isLibrary =
    profile === 'frontend' && [...change.pathsOn('change')].some(languageOf) && !hasUserInterface(change);
  return isLibrary ? { ...lists, feature: [...lists.feature, API_GATE] } : lists;
}

/**
 * A break or an unsafe migration does its harm whatever the change is called, so any task gets a feature's gate for it.
 * It gets the API gate for its doubts too if its author did not name the task, or if a refactor's tests follow moved code.
 */
async function gatesEarned(
  { feature }: CriteriaByTask,
  { taskType, isInferred }: TaskOfChange,
  subject: Subject,
  settings: CheckSettings,
): Promise<string[]> {
  if (taskType === 'feature') return [];
  const { change } = subject;
  const editsTests = editsOldTests(change);
  const isUnvouched =
    taskType === 'refactor' ? isInferred || (movesCode(change) && editsTests) : isInferred && editsTests;
  const isBreaking = feature.includes(API_GATE) && (isUnvouched || (await mayBreakApi({ ...subject, settings })));
  const isUnsafe = feature.includes(MIGRATION_GATE) && judgeMigrations({ change, settings }).status === 'fail';
  return [isBreaking ? API_GATE : [], isUnsafe ? MIGRATION_GATE : []].flat();
}

function notesOn({ profile, tied }: DetectedProfile, { personal }: Rulebook): string[] {
  if (!profile) return ['No profile applies to this project. Choose one with --profile.'];
  return [
    tied.length > 0 ? `The profile ${profile.name} ties with ${tied.join(' and ')}. Choose with --profile.` : [],
    personal.has(profile)
      ? `The profile ${profile.name} is from one of your own sources, which a teammate may not have.`
      : [],
  ].flat();
}

/** Without a `subject`, only the options and the project's root are there to go by. */
export async function selectCriteria(
  environment: Environment,
  project: Scope,
  options: SelectionOptions,
  subject?: Subject,
): Promise<Selection> {
  const { data, requests } = readManifest(project);
  const settings = data.checks ?? {};
  const rulebook = await readRulebook(environment, project);
  const installedWith = [...requests.values()].find(({ profile }) => profile && profile !== NO_PROFILE)?.profile;
  const named = options.profile ?? settings.profile ?? installedWith;
  const chosen = chooseProfile(rulebook, project.base, named);
  const task = subject ? await taskOfChange(options, subject.repository, subject.change) : detectTaskType(options);

  const withoutProfile = named === NO_PROFILE ? TESTS_ALONE : USUAL_CRITERIA;
  const usual = chosen.profile ? criteriaByTask(chosen.profile) : withoutProfile;
  const lists = subject ? withApiGate(chosen.profile?.name, usual, subject.change) : usual;
  const earned = subject ? await gatesEarned(lists, task, subject, settings) : [];
  const listed = [...criteriaFor(task.taskType, lists), ...earned];
  const [standing, asked] = [standingOverrides(settings, task.taskType), options.criteria ?? []];
  const names = overrideCriteria(overrideCriteria(listed, standing), asked);
  const mentioned = [...names, ...[...standing, ...asked].map((entry) => entry.replace(/^[+-]/, ''))];
  const stranger = mentioned.find((name) => !criterionNamed(name, rulebook, settings));
  if (stranger !== undefined) throw unknown('criterion', stranger, rulebook);
  const ofAFix = overrideCriteria(criteriaFor('bugfix', lists), standingOverrides(settings, 'bugfix'));
  const fixNeedsTest = overrideCriteria(ofAFix, asked).includes('has-regression-test');

  return {
    ...chosen,
    ...task,
    criteria: names.flatMap((name) => criterionNamed(name, rulebook, settings) ?? []),
    notes: [...notesOn(chosen, rulebook), ...rulebook.unread],
    incomplete: rulebook.incomplete,
    doubts:
      subject && fixNeedsTest && (await mayBeUntestedFix(task, subject.change, subject.repository))
        ? [UNTESTED_FIX]
        : [],
  };
}
