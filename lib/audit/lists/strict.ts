import type { Rule } from '../rule.ts';
import { rule as agentCitation } from '../rules/agent/citation.ts';
import { rule as agentContext } from '../rules/agent/context.ts';
import { rule as agentEffort } from '../rules/agent/effort.ts';
import { rule as agentOutputDiscipline } from '../rules/agent/output-discipline.ts';
import { rule as agentPersona } from '../rules/agent/persona.ts';
import { rule as craftActivation } from '../rules/craft/activation.ts';
import { rule as craftBoundaries } from '../rules/craft/boundaries.ts';
import { rule as craftDelegation } from '../rules/craft/delegation.ts';
import { rule as craftMemory } from '../rules/craft/memory.ts';
import { rule as craftName } from '../rules/craft/name.ts';
import { rule as craftPaths } from '../rules/craft/paths.ts';
import { rule as craftScript } from '../rules/craft/script.ts';
import { rule as craftTrigger } from '../rules/craft/trigger.ts';
import { rule as hookAdvisory } from '../rules/hook/advisory.ts';
import { rule as hookFilter } from '../rules/hook/filter.ts';
import { rule as hookInput } from '../rules/hook/input.ts';
import { rule as reviewDetect } from '../rules/review/detect.ts';
import { rule as reviewFileScope } from '../rules/review/file-scope.ts';
import { rule as reviewIgnore } from '../rules/review/ignore.ts';
import { rule as reviewOutput } from '../rules/review/output.ts';
import { rule as reviewSelfContained } from '../rules/review/self-contained.ts';
import { rule as reviewSeverity } from '../rules/review/severity.ts';
import { rule as reviewSkip } from '../rules/review/skip.ts';
import { rule as skillArguments } from '../rules/skill/arguments.ts';
import { rule as skillConcise } from '../rules/skill/concise.ts';
import { rule as skillConstraints } from '../rules/skill/constraints.ts';
import { rule as skillOutput } from '../rules/skill/output.ts';
import { rule as skillRole } from '../rules/skill/role.ts';
import { rule as skillSteps } from '../rules/skill/steps.ts';
import { rule as skillValidation } from '../rules/skill/validation.ts';
import { rule as styleDescriptionColon } from '../rules/style/description-colon.ts';
import { rule as teamMessages } from '../rules/team/messages.ts';
import { rule as teamOwnership } from '../rules/team/ownership.ts';

/** What `strict` adds: the house, craft and team rules. */
export const STRICT_RULES: readonly Rule[] = [
  reviewOutput,
  reviewSeverity,
  reviewDetect,
  reviewIgnore,
  reviewSelfContained,
  reviewFileScope,
  reviewSkip,
  agentEffort,
  agentContext,
  agentPersona,
  agentOutputDiscipline,
  agentCitation,
  styleDescriptionColon,
  skillRole,
  skillConstraints,
  skillSteps,
  skillArguments,
  skillOutput,
  skillConcise,
  skillValidation,
  hookAdvisory,
  hookInput,
  hookFilter,
  craftName,
  craftTrigger,
  craftPaths,
  craftBoundaries,
  craftMemory,
  craftActivation,
  craftDelegation,
  craftScript,
  teamOwnership,
  teamMessages,
];
