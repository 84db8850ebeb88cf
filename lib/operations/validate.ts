import { runRules } from '../audit/engine.ts';
import { envelopeOf } from '../audit/envelope.ts';
import { RECOMMENDED_RULES } from '../audit/lists/recommended.ts';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import type { ValidateOutput } from '../generated/output/validate.ts';
import { gatherItems } from './audit/gather-items.ts';

export interface ValidateOptions {
  /** The registry's folder. The default is the working folder. */
  dir?: string;
}

/** The rules that say whether a tree is well formed. */
const FORM = /^(?:schema|load\/(?:frontmatter|tools|unreadable)|refs\/missing|security\/(?:path|frontmatter-code))$/;

/** Checks every item of a registry against its schema, and that all it lists is there. No setting can soften this. */
export async function validate(environment: Environment, { dir = '.' }: ValidateOptions = {}): Promise<ValidateOutput> {
  const { label, items, context } = await gatherItems(environment, { paths: [dir] });
  const rules = RECOMMENDED_RULES.filter(({ id }) => FORM.test(id));
  const { findings } = runRules(rules, items, context);
  if (items.length + findings.length === 0 && !context.origins.some(({ layout }) => layout === 'registry')) {
    throw new RegistryError('no-registry', 'there is no registry here, and no agent or skill', {
      file: dir,
      hint: "Name a registry's folder, or start one with `registry init`.",
    });
  }
  return { ...envelopeOf('validate', label, findings, environment.now()), checked: items.length };
}
