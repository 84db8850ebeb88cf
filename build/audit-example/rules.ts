import type { Rule } from '../../lib/generated/audit-program/rules.ts';

const HEADINGS = ['1 Application and ordering', '2 Competition', '3 Exemptions and payment'];

const CLAUSES: [clause: string, text: string, values?: Record<string, number>][] = [
  ['1.1', 'These Rules apply to every purchase of goods, services or works made by or on behalf of the Council.'],
  [
    '1.2',
    'An official order must be raised and approved before any commitment of more than £500 is made.',
    { threshold_amount: 500 },
  ],
  ['1.3', 'The officer who authorises a payment must not be the officer who raised the order.'],
  [
    '2.1',
    'Where the estimated value is £5,000 or more, at least three written quotations must be invited, and the reason for the choice recorded.',
    { threshold_amount: 5000 },
  ],
  ['2.2', 'A requirement must not be divided into smaller orders so as to bring it under a threshold in these Rules.'],
  [
    '2.3',
    'A contract with an estimated value of £25,000 or more must be advertised and awarded by competitive tender, or under an approved framework.',
    { threshold_amount: 25000 },
  ],
  [
    '3.1',
    'An exemption from competition needs the Chief Finance Officer’s written approval before the order is placed.',
  ],
  [
    '3.2',
    'Before it is paid, each invoice must be matched to its order and checked to confirm that it has not been paid already.',
  ],
  [
    '3.3',
    'Purchase card statements must be reconciled to receipts each month and reviewed by the cardholder’s manager.',
  ],
];

export const RULES = CLAUSES.map(
  ([clause, verbatim_quote, values], index): Rule => ({
    id: `CPR-0${index + 1}`,
    clause,
    page: Number.parseInt(clause, 10),
    verbatim_quote,
    ...(values && { values }),
  }),
);

export const RULE_PAGES = HEADINGS.map((heading, index) => {
  const clauses = RULES.filter(({ page }) => page === index + 1).map((rule) => `${rule.clause} ${rule.verbatim_quote}`);
  return [heading, ...clauses].join('\n\n');
});
