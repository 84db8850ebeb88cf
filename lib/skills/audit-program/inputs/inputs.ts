import { RegistryError } from '../../../core/errors.ts';
import type { Analytics } from '../../../generated/audit-program/analytics.ts';
import { validate as isAnalytics } from '../../../generated/audit-program/analytics.validate.js';
import type { AuditPlan } from '../../../generated/audit-program/audit-plan.ts';
import { validate as isPlan } from '../../../generated/audit-program/audit-plan.validate.js';
import type { EarlierFinding } from '../../../generated/audit-program/history.ts';
import { validate as isHistory } from '../../../generated/audit-program/history.validate.js';
import type { RiskRating, RiskRatings } from '../../../generated/audit-program/risk-ratings.ts';
import { validate as isRatings } from '../../../generated/audit-program/risk-ratings.validate.js';
import type { Rule } from '../../../generated/audit-program/rules.ts';
import { validate as isRules } from '../../../generated/audit-program/rules.validate.js';
import type { Engagement, Place } from '../engagement.ts';
import { readJson } from './json.ts';

export interface Ratings {
  byRisk: Map<string, RiskRating>;
  bands: RiskRatings['bands'];
}

/** What a citation or a placeholder may point at. */
export interface Evidence {
  rules: Map<string, Rule>;
  analytics: Analytics;
  history: Map<string, EarlierFinding>;
}

function byId<T extends { id: string }>(entries: T[], { name }: Place): Map<string, T> {
  const found = new Map<string, T>();
  for (const entry of entries) {
    if (found.has(entry.id)) {
      throw new RegistryError('invalid-input', `has ${entry.id} twice`, { file: name, hint: 'Give each its own id.' });
    }
    found.set(entry.id, entry);
  }
  return found;
}

export function readRules(place: Place): Map<string, Rule> {
  return byId(readJson(place, isRules, 'rules').rules, place);
}

export function readEvidence({ rules, analytics, history }: Engagement): Evidence {
  return {
    rules: readRules(rules),
    analytics: readJson(analytics, isAnalytics, 'analytics'),
    history: byId(readJson(history, isHistory, 'history').findings, history),
  };
}

export function readRatings(place: Place): Ratings {
  const { ratings, bands } = readJson(place, isRatings, 'risk-ratings');
  if (
    bands &&
    !(bands.Low.from < bands.Medium.from && bands.Medium.from < bands.High.from && bands.High.from < bands.Extreme.from)
  ) {
    const hint = 'Start each band above the one before it.';
    throw new RegistryError('invalid-input', 'the bands do not rise from Low to Extreme', { file: place.name, hint });
  }
  return { byRisk: byId(ratings, place), bands };
}

export function readPlan(place: Place): AuditPlan {
  return readJson(place, isPlan, 'audit-plan');
}
