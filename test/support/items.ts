import YAML from 'yaml';

export function markdown(fields: object, body: string) {
  return `---\n${YAML.stringify(fields, { lineWidth: 0 })}---\n\n${body}\n`;
}

/** The text of a valid native item of each kind, with `fields` laid over it. */
export function agent(name: string, fields = {}, body = `You are ${name}.`) {
  const description = `Use when ${name} is needed.`;
  return markdown({ name, description, version: '1.0.0', author: 'tests', tools: ['Read'], ...fields }, body);
}

export function skill(name: string, fields = {}, body = `Do the ${name} procedure.`) {
  return markdown({ name, description: `Use when ${name} is needed.`, ...fields }, body);
}

export function behavior(name: string, body = `Always ${name}.`) {
  return markdown({ name, description: `The ${name} rule.` }, body);
}

export function criterion(name: string, fields = {}, body = `Check ${name}.`) {
  const description = `The ${name} check.`;
  return markdown({ name, description, gate: true, metric: 'faults', pass_when: 'faults is 0', ...fields }, body);
}
