import { auditTree } from './audit.ts';
import { markdown, skill } from './items.ts';

// Small items about an orchard, for the tests of what the audit should and should not warn of.

export const SKILL = 'skills/s/SKILL.md';
export const PLUGIN = { '.claude-plugin/plugin.json': '{"name": "orchard"}' };

export function agent(name: string, fields = {}, body = 'You tend the orchard.') {
  return markdown({ name, description: `Use when ${name} is wanted.`, tools: 'Read', ...fields }, body);
}

export function under(folder: string, files: Record<string, string>) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

export async function warnings(files: Record<string, string>, options = {}) {
  const { findings } = await auditTree(files, options);
  return findings.filter(({ severity }) => severity !== 'info');
}

export async function issues(files: Record<string, string>, rule: string) {
  return (await warnings(files, { rules: [rule] })).map(({ issue }) => issue);
}

export const PREAMBLE =
  'Keep ledgers private, label every crate, record the picker, date each entry, sign the logbook.\n\n'.repeat(3);
export const GRAFT = skill('graft', {}, 'Cut the scion, match the cambium, bind the union and seal it with wax.');
export const checks = (language: string) =>
  `Use this agent to confirm that a ${language} irrigation controller is wired correctly, follows vendor guidance, handles valve faults, logs sensor readings and is ready for field trials or release.`;

/** Enough text to make a page long. */
export const MANUAL = 'Old trees bear on spurs, and young ones on their tips.\n'.repeat(40);
