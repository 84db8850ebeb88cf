import { CLAUDE_CODE, installClient } from '../../support/client-packages.ts';

export function setup() {
  installClient(CLAUDE_CODE);
}
