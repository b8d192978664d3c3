import type { Core } from '../features/feature.ts';
import type { Workspaces } from '../features/workspaces/index.ts';

/** What the console and the dashboard work on. */
export interface OperatorParts extends Core {
  readonly workspaces: Workspaces;
}
