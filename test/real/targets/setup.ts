import { installClient } from '../../support/client-packages.ts';
import { CLIENTS } from './clients.ts';

export function setup() {
  for (const client of Object.values(CLIENTS)) installClient(client);
}
