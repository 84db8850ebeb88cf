import type { Check } from '../workbench.ts';
import { allTestsPass } from './all-tests-pass.ts';
import { figmaDesignMatch } from './figma-design-match.ts';
import { hasMigrationSafety } from './has-migration-safety.ts';
import { hasRegressionTest } from './has-regression-test.ts';
import { hasTestCoverage } from './has-test-coverage.ts';
import { noAccessibilityRegression } from './no-accessibility-regression.ts';
import { noBehaviorChange } from './no-behavior-change.ts';
import { noBreakingApiChange } from './no-breaking-api-change.ts';
import { noNewLintWarnings } from './no-new-lint-warnings.ts';
import { notAnUntestedFix } from './not-an-untested-fix.ts';
import { zeroMustFixIssues } from './zero-must-fix-issues.ts';

export interface BuiltIn {
  check: Check;
  /** It compares the change with the base, and so has nothing to say where they are the same. */
  compares: boolean;
}

export const BUILT_IN: ReadonlyMap<string, BuiltIn> = new Map([
  ['all-tests-pass', { check: allTestsPass, compares: false }],
  ['zero-must-fix-issues', { check: zeroMustFixIssues, compares: false }],
  ['has-regression-test', { check: hasRegressionTest, compares: true }],
  ['has-test-coverage', { check: hasTestCoverage, compares: true }],
  ['no-behavior-change', { check: noBehaviorChange, compares: true }],
  ['no-breaking-api-change', { check: noBreakingApiChange, compares: true }],
  ['has-migration-safety', { check: hasMigrationSafety, compares: true }],
  ['no-accessibility-regression', { check: noAccessibilityRegression, compares: true }],
  ['figma-design-match', { check: figmaDesignMatch, compares: true }],
  ['no-new-lint-warnings', { check: noNewLintWarnings, compares: true }],
  ['not-an-untested-fix', { check: notAnUntestedFix, compares: true }],
]);
