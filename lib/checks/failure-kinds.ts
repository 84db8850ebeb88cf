import type { Failure } from './formats/test-output.ts';
import { isForWantOfAName, isForWantOfAPrivateName } from './missing-on-base.ts';

/** A test that now misses its error shows that more is accepted, which takes nothing from a caller. */
const ACCEPTS_MORE =
  /DID NOT RAISE|\w not raised|Missing expected (?:exception|rejection)|to throw an error|did not throw/;
/** A test that gets the error it expects, in other words. */
const REWORDS_AN_ERROR =
  /Regex pattern did not match|Received message:|Expected message to|to throw error (?:including|matching)/;
/** Each release edits the test of the package's own version number. */
const CHECKS_VERSION = /(?:^|::)test_version$/;
/** A mistake or a failed assertion raises these. Any other named error may be the code refusing its input. */
const SLIP =
  /^(?:\w*Assert\w*|Type|Reference|Attribute|Import|ModuleNotFound|Name|Key|Index|FileNotFound|Timeout|Test)Error$/;
const COMPARES = /\bAssertionError\b|\bexpect\(received\)|^\W*(?:assert |operator: (?!error|fail))/m;
/** An assertion that fails like this shows a new error, another type, or a value that is gone. */
const ASSERTS_MORE_THAN_A_VALUE =
  /unwanted exception|not to throw|to not throw|\.not\.toThrow|\bis ?instance|instance ?of|\bto be an? |\b(?:undefined|None)\b/i;

/** Whether the failure of a test of the base shows nothing that a caller loses. */
export function isHarmless(failure: Failure): boolean {
  if (CHECKS_VERSION.test(failure.name) && /\d\.\d+\.\d/.test(failure.detail)) return true;
  return ACCEPTS_MORE.test(failure.detail) || REWORDS_AN_ERROR.test(failure.detail) || isForWantOfAPrivateName(failure);
}

export function mayBeRefusal(failure: Failure): boolean {
  const [error] = /\b[A-Z]\w*Error\b/.exec(failure.detail) ?? [];
  return error !== undefined && !SLIP.test(error) && !COMPARES.test(failure.detail) && !isForWantOfAName(failure);
}

/** Whether a test ends in an error that has one of these `messages`. */
export function endsInError({ detail }: Failure, messages: string[]): boolean {
  return !COMPARES.test(detail) && messages.some((words) => detail.includes(words));
}

/** Whether a call gave a result, and only another value was expected of it. */
export function comparesValues({ detail, isSuite }: Failure): boolean {
  return !isSuite && COMPARES.test(detail) && !ASSERTS_MORE_THAN_A_VALUE.test(detail);
}
