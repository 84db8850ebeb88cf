import type { Rule } from '../rule.ts';
import { rule as loadArguments } from '../rules/load/arguments.ts';
import { rule as loadDuplicate } from '../rules/load/duplicate.ts';
import { rule as loadExpansion } from '../rules/load/expansion.ts';
import { rule as loadField } from '../rules/load/field.ts';
import { rule as loadFrontmatter } from '../rules/load/frontmatter.ts';
import { rule as loadHook } from '../rules/load/hook.ts';
import { rule as loadInline } from '../rules/load/inline.ts';
import { rule as loadInvocation } from '../rules/load/invocation.ts';
import { rule as loadLocation } from '../rules/load/location.ts';
import { rule as loadMissingTool } from '../rules/load/missing-tool.ts';
import { rule as loadModel } from '../rules/load/model.ts';
import { rule as loadPermission } from '../rules/load/permission.ts';
import { rule as loadPlugin } from '../rules/load/plugin.ts';
import { rule as loadServer } from '../rules/load/server.ts';
import { rule as loadSettings } from '../rules/load/settings.ts';
import { rule as loadSkillTool } from '../rules/load/skill-tool.ts';
import { rule as loadTools } from '../rules/load/tools.ts';
import { rule as loadUnreadable } from '../rules/load/unreadable.ts';
import { rule as refsCatalog } from '../rules/refs/catalog.ts';
import { rule as refsImport } from '../rules/refs/import.ts';
import { rule as refsLink } from '../rules/refs/link.ts';
import { rule as refsMissing } from '../rules/refs/missing.ts';
import { rule as refsName } from '../rules/refs/name.ts';
import { rule as refsPlace } from '../rules/refs/place.ts';
import { rule as refsTemplate } from '../rules/refs/template.ts';
import { rule as schema } from '../rules/schema.ts';
import { rule as securityCommand } from '../rules/security/command.ts';
import { rule as securityEffect } from '../rules/security/effect.ts';
import { rule as securityFrontmatterCode } from '../rules/security/frontmatter-code.ts';
import { rule as securityHiddenText } from '../rules/security/hidden-text.ts';
import { rule as securityInstruction } from '../rules/security/instruction.ts';
import { rule as securityPath } from '../rules/security/path.ts';
import { rule as securityPower } from '../rules/security/power.ts';
import { rule as securitySecret } from '../rules/security/secret.ts';
import { rule as securityServerSecret } from '../rules/security/server-secret.ts';

/** What the client needs, and what keeps a machine safe. The gate always runs these. */
export const RECOMMENDED_RULES: readonly Rule[] = [
  schema,
  loadFrontmatter,
  loadTools,
  loadSkillTool,
  loadMissingTool,
  loadField,
  loadModel,
  loadInvocation,
  loadExpansion,
  loadArguments,
  loadInline,
  loadHook,
  loadServer,
  loadSettings,
  loadPermission,
  loadLocation,
  loadPlugin,
  loadDuplicate,
  loadUnreadable,
  refsMissing,
  refsLink,
  refsImport,
  refsName,
  refsPlace,
  refsCatalog,
  refsTemplate,
  securityFrontmatterCode,
  securityHiddenText,
  securityPath,
  securityCommand,
  securityEffect,
  securityInstruction,
  securitySecret,
  securityServerSecret,
  securityPower,
];
