import type { DeckReport, SlideFinding, SlideReport, SlideRuleId } from '../../../lib/generated/slides/report.ts';
import type { Archive } from '../../office/archive.ts';
import type { Brand } from '../brand.ts';
import { type Slide, titleOf } from '../deck.ts';
import { readSlides } from '../read/slides.ts';
import { missingAltText, missingTitle } from './accessibility.ts';
import { offSlide, overflow } from './bounds.ts';
import { lowContrast, smallText } from './legibility.ts';
import { offBrandColor, offBrandFont } from './on-brand.ts';
import { offTemplate } from './on-template.ts';
import { overlap } from './overlap.ts';
import type { SlideRule } from './rule.ts';

const RULES: Record<SlideRuleId, SlideRule> = {
  'missing-title': missingTitle,
  'missing-alt-text': missingAltText,
  'small-text': smallText,
  'low-contrast': lowContrast,
  'off-slide': offSlide,
  overlap,
  overflow,
  'off-brand-font': offBrandFont,
  'off-brand-color': offBrandColor,
  'off-template': offTemplate,
};

export const RULE_IDS = Object.keys(RULES) as SlideRuleId[];

function auditSlide(slide: Slide, brand: Brand, rules: SlideRuleId[]): SlideReport {
  const findings = rules.flatMap((rule) =>
    Array.from(
      RULES[rule].find(slide, brand),
      ({ severity, shape, issue }): SlideFinding => ({
        rule,
        severity,
        shape: shape?.name ?? null,
        issue,
        fix: RULES[rule].fix,
      }),
    ),
  );
  const remarks = rules.flatMap((rule) =>
    Array.from(RULES[rule].remark?.(slide) ?? [], ({ shape, issue }) => ({ rule, shape: shape.name, issue })),
  );
  const { number, hidden } = slide;
  return { slide: number, title: titleOf(slide) ?? null, hidden, findings, ...(remarks.length > 0 && { remarks }) };
}

export function auditDeck(archive: Archive, brand: Brand, rules: SlideRuleId[] = RULE_IDS): DeckReport {
  const slides = Array.from(readSlides(archive), (slide) => auditSlide(slide, brand, rules));
  const findings = slides.flatMap((slide) => slide.findings);
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  return {
    file: archive.file,
    brand: brand.file ?? null,
    ...(brand.template && { template: brand.template.archive.file }),
    status: findings.length > 0 ? 'fail' : 'pass',
    summary: { slides: slides.length, errors, warnings: findings.length - errors },
    slides,
  };
}
