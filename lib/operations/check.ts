import fs from 'node:fs';
import path from 'node:path';
import { parseAnswer } from '../checks/answer.ts';
import type { Base } from '../checks/base.ts';
import { decide } from '../checks/decide.ts';
import { DEFAULT_TOLERANCE, type Grounding, groundIssues, historyOf } from '../checks/ground.ts';
import { type Keeping, KeptResults } from '../checks/kept-results.ts';
import { noteLeftovers } from '../checks/leftovers.ts';
import { openChange } from '../checks/open-change.ts';
import { verdictOf } from '../checks/outcome.ts';
import { readPullRequest } from '../checks/pull-request.ts';
import { branchOf, openRepository, type Repository } from '../checks/repository.ts';
import { ruleEditResults } from '../checks/rule-edits.ts';
import { type Selection, selectCriteria } from '../checks/selection.ts';
import { standInFor } from '../checks/toolchains/absent-manager.ts';
import { commandsOf, projectAt } from '../checks/toolchains/detect.ts';
import { type Inputs, Workbench } from '../checks/workbench.ts';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import type { CheckOutput, CriterionResult } from '../generated/output/check.ts';
import type { CheckPlanOutput } from '../generated/output/check-plan.ts';
import { validate as validateFindings } from '../generated/pr-review-loop/findings.validate.js';
import { projectScope } from '../scope/find-scope.ts';
import { readManifest } from '../scope/manifest.ts';
import { withTemporaryFolder } from '../sources/fetch/temporary-folder.ts';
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
  /** Where results are kept, so that a later check of the same files runs no command again. */
  keep?: Keeping;
  /** Ends the running command and all that it started. */
  signal?: AbortSignal;
  progress?(message: string): void;
}

interface Prepared {
  selection: Selection;
  base: Base;
  inputs: Inputs;
}

function readFindings(file: string, { cwd }: Environment, { root, git }: Repository, base: Base): Grounding {
  const text = fs.readFileSync(path.resolve(cwd, file), 'utf8');
  const { issues } = parseAnswer(text, file, validateFindings, "Give the reviewer's JSON answer.");
  return groundIssues(issues, root, DEFAULT_TOLERANCE, historyOf(git.in(root), base.commit));
}

async function prepare(environment: Environment, options: CheckOptions, scratch: string): Promise<Prepared> {
  const { variables } = environment;
  const project = projectScope(environment, options.dir);
  const repository = openRepository(project.base, variables);
  const request = options.pr === undefined ? undefined : readPullRequest(repository, options.pr, variables);
  const stored = readManifest(project).data.checks ?? {};
  const settings = { ...stored, timeout: options.timeout ?? stored.timeout };
  const target = request?.baseRefName;
  const { base, change } = openChange(repository, { base: options.base, target, settings, variables }, scratch);
  const selection = await selectCriteria(
    environment,
    project,
    {
      ...options,
      branch: options.branch ?? request?.headRefName ?? branchOf(repository, variables),
      title: options.title ?? request?.title,
    },
    { repository, change },
  );
  if (selection.criteria.length === 0) {
    throw new RegistryError('no-criteria', 'no criterion is left to check', { hint: 'Name some with --criteria.' });
  }

  // Vitest empties the folder that it reports to, so nothing else may be kept there.
  const reports = path.join(scratch, 'reports');
  fs.mkdirSync(reports);
  const commands = commandsOf(projectAt(environment, project.base, reports), settings);
  if (commands.absentManager) standInFor(commands.absentManager, scratch);
  const inputs = {
    environment,
    repository,
    change,
    settings,
    scratch,
    commands,
    wantsCoverage: selection.criteria.some(({ check }) => check === 'has-test-coverage'),
    findings:
      options.findings === undefined ? undefined : readFindings(options.findings, environment, repository, base),
    signal: options.signal,
    progress: options.progress,
  };
  return { selection, base, inputs };
}

function notesOn({ selection, base, inputs: { change, commands } }: Prepared): string[] {
  const { absentManager } = commands;
  return [
    selection.notes,
    absentManager ? `${absentManager} is not installed, so npm runs the scripts.` : [],
    change.files.length === 0 ? `Nothing differs from ${base.ref}.` : [],
  ].flat();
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
        ...[...selection.criteria, ...selection.doubts].map(({ name, gate }) => ({ name, gate })),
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
    const kept = options.keep && new KeptResults(options.keep, inputs);
    const results: CriterionResult[] = [];
    try {
      for (const criterion of [...selection.criteria, ...selection.doubts]) {
        const work = (): Promise<CriterionResult> => decide(criterion, bench);
        results.push(await (kept ? kept.resultOf(criterion, work) : work()));
      }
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
      notes: [...notesOn(prepared), ...(kept?.notes() ?? [])],
    };
  });
}
