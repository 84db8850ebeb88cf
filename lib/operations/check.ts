import fs from 'node:fs';
import path from 'node:path';
import { parseAnswer } from '../checks/answer.ts';
import { type Base, findBase, namedBase, shallowClone } from '../checks/base.ts';
import { Change } from '../checks/change.ts';
import { decide, verdictOf } from '../checks/decide.ts';
import { type Grounding, groundIssues } from '../checks/ground.ts';
import { noteLeftovers } from '../checks/leftovers.ts';
import { readPullRequest } from '../checks/pull-request.ts';
import { branchOf, openRepository, type Repository } from '../checks/repository.ts';
import { ruleEditResults } from '../checks/rule-edits.ts';
import { type Selection, selectCriteria } from '../checks/selection.ts';
import { commandsOf, projectAt } from '../checks/toolchains/detect.ts';
import { type Inputs, Workbench } from '../checks/workbench.ts';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import type { CheckOutput, CriterionResult } from '../generated/output/check.ts';
import type { CheckPlanOutput } from '../generated/output/check-plan.ts';
import { validate as validateFindings } from '../generated/pr-review-loop/findings.validate.js';
import { withTemporaryFolder } from '../sources/temporary.ts';
import { projectScope } from '../state/scope.ts';
import type { ProfileOptions } from './profile.ts';

export interface CheckOptions extends ProfileOptions {
  /** What to compare with. The default is where HEAD left the default branch. */
  base?: string;
  /** A pull request, whose base, branch and title `gh` is asked for. */
  pr?: number;
  /** A file with the reviewer's JSON. */
  findings?: string;
  /** Seconds that each command may take. */
  timeout?: number;
  /** Ends the running command and all that it started. */
  signal?: AbortSignal;
  progress?(message: string): void;
}

interface Prepared {
  selection: Selection;
  base: Base;
  inputs: Inputs;
}

function readFindings(file: string, { cwd }: Environment, { root }: Repository): Grounding {
  const text = fs.readFileSync(path.resolve(cwd, file), 'utf8');
  return groundIssues(parseAnswer(text, file, validateFindings, "Give the reviewer's JSON answer.").issues, root);
}

async function prepare(environment: Environment, options: CheckOptions, scratch: string): Promise<Prepared> {
  const { variables } = environment;
  const project = projectScope(environment, options.dir);
  const repository = openRepository(project.base, variables);
  const request = options.pr === undefined ? undefined : readPullRequest(repository, options.pr, variables);
  const selection = await selectCriteria(
    environment,
    project,
    {
      ...options,
      branch: options.branch ?? request?.headRefName ?? branchOf(repository, variables),
      title: options.title ?? request?.title,
    },
    ['all-tests-pass'],
  );
  if (selection.criteria.length === 0) {
    throw new RegistryError('no-criteria', 'no criterion is left to check', { hint: 'Name some with --criteria.' });
  }

  const settings = { ...selection.settings, timeout: options.timeout ?? selection.settings.timeout };
  const target = request?.baseRefName || variables.GITHUB_BASE_REF || variables.CI_MERGE_REQUEST_TARGET_BRANCH_NAME;
  const named = options.base ?? (target ? undefined : settings.base);
  const base = named === undefined ? findBase(repository, target) : namedBase(repository, named);
  const change = new Change(repository, base.commit, scratch, settings.testFiles);
  if (repository.shallow && named === undefined && change.files.length === 0) throw shallowClone('no base was found');
  // Vitest empties the folder that it reports to, so nothing else may be kept there.
  const reports = path.join(scratch, 'reports');
  fs.mkdirSync(reports);
  const inputs = {
    environment,
    repository,
    change,
    settings,
    scratch,
    commands: commandsOf(projectAt(environment, project.base, reports), settings),
    wantsCoverage: selection.criteria.some(({ check }) => check === 'has-test-coverage'),
    findings: options.findings === undefined ? undefined : readFindings(options.findings, environment, repository),
    signal: options.signal,
    progress: options.progress,
  };
  return { selection, base, inputs };
}

function notesOn({ selection, base, inputs: { change } }: Prepared): string[] {
  return [selection.notes, change.files.length === 0 ? `Nothing differs from ${base.ref}.` : []].flat();
}

/** What `check` would compare and run. It runs none of it. */
export function planCheck(environment: Environment, options: CheckOptions = {}): Promise<CheckPlanOutput> {
  return withTemporaryFolder(environment, async (scratch) => {
    const prepared = await prepare(environment, options, scratch);
    const { selection, base, inputs } = prepared;
    const shown = (command: string | undefined): string | null => command?.replaceAll(scratch, '$TMPDIR') ?? null;
    const { test, lint, coverage, accessibility } = inputs.commands;
    return {
      profile: selection.profile?.name ?? null,
      taskType: selection.taskType,
      base,
      files: inputs.change.files.map((file) => file.path),
      criteria: [
        ...selection.criteria.map(({ name, gate }) => ({ name, gate })),
        ...ruleEditResults(inputs.change).map(({ criterion, gate }) => ({ name: criterion, gate })),
      ],
      commands: {
        test: shown(test),
        lint: shown(lint),
        coverage: shown(coverage),
        accessibility: shown(accessibility),
      },
      notes: notesOn(prepared),
    };
  });
}

/** Runs the project's criteria on what differs from the base, uncommitted work included. */
export function check(environment: Environment, options: CheckOptions = {}): Promise<CheckOutput> {
  return withTemporaryFolder(environment, async (scratch) => {
    const prepared = await prepare(environment, options, scratch);
    const { selection, base, inputs } = prepared;
    const bench = new Workbench(inputs);
    const removeLeftovers = noteLeftovers(inputs.repository.git);
    // Before any command runs, since one could put the files back.
    const ruleEdits = ruleEditResults(inputs.change);
    const results: CriterionResult[] = [];
    try {
      for (const criterion of selection.criteria) results.push(await decide(criterion, bench));
    } finally {
      removeLeftovers();
    }
    results.push(...ruleEdits);
    return {
      profile: selection.profile?.name ?? null,
      taskType: selection.taskType,
      verdict: verdictOf(results, selection.incomplete),
      base,
      tree: inputs.change.trees.change,
      criteria_results: results,
      incomplete: selection.incomplete || undefined,
      notes: notesOn(prepared),
    };
  });
}
